/** The language by example. Together the examples make one policy without errors. */
export const REFERENCE: { title: string; about: string; examples: string }[] = [
  {
    title: 'Rules',
    about: 'Tried from the top. The first that applies decides, and the default decides the rest.',
    examples: `default block
allow get_*, list_*
allow create_refund when amount <= 5000
ask create_refund when amount <= 50000
  within 2m`,
  },
  {
    title: 'Conditions',
    about:
      'Any name other than agent, service, operation and run is an argument. A missing value never satisfies allow, and always satisfies block and ask.',
    examples: `block pay when items[*].price > 100
ask pay when not currency in ["EUR", "USD"]
ask mail when to is present
  and not to ends with "@example.com"
block shell when command matches "rm +-rf"
  or length(command) > 500`,
  },
  {
    title: 'History',
    about: 'Over the calls that the same agent has sent, in a duration or in this run.',
    examples: `block pay when
  sum(amount of pay in 1d) + amount > 200000
block cancel when count(get_order
  with same order_id in this run) = 0`,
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
    title: 'Tests, masking and webhooks',
    about: 'The Tests tab runs expect lines. A webhook gets its address in Settings.',
    examples: `expect allow get_order with {"id": "o-1"}
mask customer.phone
notify ops on blocked pay`,
  },
];
