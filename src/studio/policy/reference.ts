import { EFFECT_MEANINGS } from '../../core/call/effects';

/** The language by example. Together the examples make one policy without errors or warnings. */
export const REFERENCE: { title: string; about: string; examples: string }[] = [
  {
    title: 'Rules',
    about:
      'Tried from the top. The first that applies decides, and the default decides the rest. The agent and the approver are told a rule’s `because`.',
    examples: `policy support
default block
allow get_*, list_*
allow create_refund when amount <= 5000
ask create_refund when amount <= 50000
  within 2m because "A lead must agree."`,
  },
  {
    title: 'Remembered approvals',
    about:
      'With `remember`, the approver can answer for later calls too: those with the same target, or the same values at the paths that follow it.',
    examples: `ask send_invoice remember to, currency`,
  },
  {
    title: 'Conditions',
    about:
      'Values are JSON’s: numbers, text, `true`, `false`, `null` and lists. Any name other than `agent`, `service`, `operation` and `run` is an argument. A missing value never satisfies allow, and always satisfies block and ask.',
    examples: `block pay when payee is missing
ask pay when not currency in ["EUR", "USD"]
ask mail when cc is present
  and not cc ends with "@example.com"
block mail when label("ticket") = "t-13"
  or via() = "form" and cwd() is present`,
  },
  {
    title: 'Text, paths and hosts',
    about:
      '`contains` also looks in a list, and `contains text` takes only text. A path is resolved from the call’s directory first.',
    examples: `block post when body contains text "fraud"
allow post when tags contains "public"
allow post when title starts with "Re:"
ask query when sql matches "(?i)drop +table"
block save when path like "**/.env*"
allow save when path inside "./reports"
allow fetch when host(url) like "*.example.com"`,
  },
  {
    title: 'Lists',
    about: 'A test with `[*]` holds if it holds for any element.',
    examples: `block buy when items[*].price > 100
block buy when any(i in items: i.count < 1)
ask buy when count(i in items: i.kg > 9) > 1
allow buy when length(items) <= 10
  and every(i in items: i.sku is present)
  and sum(i in items: i.price * i.count) <= 500`,
  },
  {
    title: 'History',
    about:
      'Over the calls that the same agent has sent, in a duration or in this run. In a `where`, `it` is the earlier call.',
    examples: `block pay when
  sum(amount of pay in 1d) + amount > 200000
block cancel when count(get_order
  with same order_id
  where it.outcome = "ok" in this run) = 0`,
  },
  {
    title: 'Answers and let',
    about: '`answer` is that of the latest such call that ended ok. `let` names a term or a JSON value.',
    examples: `let order = answer(get_order
  with their order_id = id in this run)
let caps = {"basic": 100, "gold": 500}
block credit when order is missing
allow credit when
  amount <= min(order.total, caps[order.tier])
  and max(fee, 0) < 5`,
  },
  {
    title: 'Requests, and where a value came from',
    about:
      '`request()` is the last thing that the user wrote in this run. A value `comes from user` if a request holds it as a whole word, and `comes from answers(…)` if it is a whole value in one. One that the model made up, or took from prose, does neither. Reading requests needs `keep requests`.',
    examples: `block rebook when not (ticket_id comes from user
  or ticket_id comes from answers(* in this run))
ask rebook when not request() matches "(?i)\\\\byes\\\\b"
allow rebook
expect allow rebook with {"ticket_id": "T-7"}
  after request "Move t-7" after request "Yes"`,
  },
  {
    title: 'Time',
    about: '`now()` is the time of the decision. A duration is in s, m, h or d.',
    examples: `block undo when now() - time(created_at) > 24h
ask deploy when hour(now(), "Europe/Berlin") >= 18
  or weekday(now(), "Europe/Berlin") = "Sunday"`,
  },
  {
    title: 'Commands and files',
    about: `What a shell or file tool’s call does, as far as its text shows. These tests are false for any other call. What the text does not tell is unknown, or with \`surely\` false. The effects for \`does\`: ${Object.keys(EFFECT_MEANINGS).join(', ')}.`,
    examples: `ask * when does ["deploy", "destroy data"]
block * when surely touches "~/.ssh/**"
ask * when touches ["**/.env*", "~/.aws/**"]
ask * when writes outside "."
ask * when writes "**/package.json"
ask * when runs ["git push", "rm -r"]
ask * when runs "curl" and count(*
  where it touches "**/secrets/**" in this run) > 0
allow * when runs only ["ls", "git status"]`,
  },
  {
    title: 'Logic',
    about: 'Facts and clauses. A call allowed through a goal carries its proof.',
    examples: `fact limit("shop", 20000)
may_pay(A, N) if limit(A, L),
  argument("amount", N), N <= L
  because "{A} may pay up to {L}"
allow pay when may_pay(agent, amount)`,
  },
  {
    title: 'Tests',
    about:
      'The Tests tab runs these. `on` names the service, `by` the agent, and each `after` an earlier call, which may be `answered`, `failed` or `unanswered`.',
    examples: `expect allow get_order on shop by support
  with {"order_id": "o-1"}
expect block cancel with {"order_id": "o-1"}
  after get_order with {"order_id": "o-1"} failed
expect allow credit
  with {"id": "o-1", "amount": 90, "fee": 0}
  after get_order with {"order_id": "o-1"}
    answered {"total": 900, "tier": "basic"}
expect block pay with {"amount": 9, "payee": "a",
    "currency": "EUR"}
  after pay with {"amount": 200000}
    2h ago in another run
expect ask deploy at "2026-05-15T19:00:00Z"
  in "/srv/app" via relay labelled {"ticket": "t-1"}`,
  },
  {
    title: 'Masking and webhooks',
    about:
      '`keep requests` puts what the agent’s user wrote in the records, for good. A webhook gets its address in Settings. The events are `allowed`, `asked`, `waiting`, `blocked`, `approved`, `refused`, `timed out` and `failed`.',
    examples: `mask customer.phone
unmask page_token
keep requests
notify ops on blocked pay
notify ops on waiting`,
  },
  {
    title: 'Several agents',
    about: 'A call meets the rules above the first `for`, then those of the first section that names its agent.',
    examples: `for support, support-*
default ask
allow send_reply

for new-agent
allow *`,
  },
];
