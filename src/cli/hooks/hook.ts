// `okay-guard hook`. An agent lets a call through when its hook crashes or times out, so before a call every way out
// of this process but a clear allow is exit code 2 with a reason. That code would erase a prompt, and hide a result.
import { writeSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { homeFolder } from '../../client/relay';
import { stringifyExact } from '../../core/call/exact-json';
import { visibleLine } from '../../core/call/visible';
import { messageOf } from '../../core/call/wording';
import { CODING_AGENTS } from './agents';
import { type CodingAgent, textOrNone } from './coding-agent';
import { type HookEvent, readEvent } from './read-event';
import { Session } from './session';

const FAILURES = {
  call: { code: 2, lead: 'okay-guard did not allow this call.' },
  outcome: { code: 1, lead: 'okay-guard has no outcome for this call.' },
  prompt: { code: 0, lead: 'okay-guard did not hear this prompt.' },
};

/** How long after the deadline the studio's own answer may still take. */
const GRACE_MS = 3000;
/** The longest that a prompt is held up for a relay that does not answer. */
const PROMPT_MS = 1500;
/** Without `--wait`, the hook ends this long before an agent would usually give up on it. */
const MARGIN_SECONDS = 10;
const MOST_SECONDS = 86_400;

/** Reads the command line itself, and ends the process. */
export async function hook(): Promise<never> {
  let failure = FAILURES.call;
  let replies: CodingAgent['replies'] = {};
  const fail = (cause: unknown): never => {
    const reason = `${failure.lead} ${visibleLine(messageOf(cause))}`;
    try {
      writeSync(2, `${reason}\n`);
      if (failure === FAILURES.call && replies.deny) writeSync(1, `${JSON.stringify(replies.deny(reason))}\n`);
    } finally {
      process.exit(failure.code);
    }
  };
  process.on('uncaughtException', fail);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => fail('Its hook was stopped.'));

  try {
    const flags = readFlags();
    const { events } = flags.agent;
    ({ replies } = flags.agent);
    setTimeout(() => fail(`There was no answer within ${flags.seconds} seconds.`), flags.seconds * 1000 + GRACE_MS);

    const withAnswers = events.after.concat(events.batch ?? []);
    const event = await readEvent(withAnswers);
    const name = textOrNone(event.members.hook_event_name) ?? '';
    if (withAnswers.includes(name) || name === events.end) failure = FAILURES.outcome;
    if (name === events.prompt) {
      failure = FAILURES.prompt;
      setTimeout(() => fail('Its relay did not answer. Run okay-guard status.'), PROMPT_MS);
    }
    const reply = await handle(event, flags);
    if (reply) await new Promise((resolve) => process.stdout.write(`${stringifyExact(reply)}\n`, resolve));
  } catch (error) {
    fail(error);
  }
  process.exit(0);
}

async function handle({ members, problem }: HookEvent, flags: ReturnType<typeof readFlags>) {
  const textIn = (member: string) => {
    const text = textOrNone(members[member]);
    if (text === undefined) throw new Error(problem ?? `The hook's input has no ${member}.`);
    return text;
  };
  const { agent, home, deadline, askIn } = flags;
  const { prompt, before, after, batch, end } = agent.events;
  const name = textIn('hook_event_name');
  const session = new Session(agent, textIn('session_id'), home);
  const toolEvent = () => ({ name, tool: textIn('tool_name'), members });

  if (name === prompt) await session.hearPrompt(members);
  else if (problem !== undefined) {
    // The end of its batch would take a call whose outcome was not read for one that never ran.
    if (after.includes(name)) session.forgetCalls();
    throw new Error(problem);
  } else if (name === before) return session.ask(toolEvent(), deadline, askIn);
  else if (after.includes(name)) await session.report(toolEvent());
  else if (name === batch) await session.closeBatch(members);
  else if (name === end) await session.end();
  else throw new Error(`${agent.title} has no ${name} event that okay-guard handles.`);
  return undefined;
}

function readFlags() {
  const options = { home: { type: 'string' }, wait: { type: 'string' }, 'ask-in': { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const agent = CODING_AGENTS.find(({ name }) => name === positionals.slice(1).join(' ').trim().toLowerCase());
  if (!agent) throw new Error(`Give the hook one of ${CODING_AGENTS.map(({ name }) => name).join(', ')}.`);
  const seconds = Number(values.wait ?? agent.usualSeconds - MARGIN_SECONDS);
  if (!(seconds >= 1 && seconds <= MOST_SECONDS)) throw new Error(`--wait is a number from 1 to ${MOST_SECONDS}.`);
  if (values.home === '') throw new Error('--home is a folder.');
  const askIn = (['studio', 'terminal'] as const).find((place) => place === (values['ask-in'] ?? 'studio'));
  if (!askIn) throw new Error('--ask-in is studio or terminal.');
  if (askIn === 'terminal' && !agent.replies.ask) throw new Error(`${agent.title}'s hooks cannot ask a person.`);
  return { agent, home: homeFolder(values.home), seconds, deadline: Date.now() + seconds * 1000, askIn };
}
