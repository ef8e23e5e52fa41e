// Ask, do the work, report: what every guarded function and tool goes through.
import { type Blocked, blocked } from './blocked.js';
import { membersOf, type ToolCallOptions } from './frameworks/host.js';
import { guardTools } from './frameworks/tools.js';
import type { Report, Transport } from './messages.js';
import { Requests, RequestsByRun } from './requests.js';
import { requireUnaltered } from './schemas.js';
import { messageOf, toJson } from './transport.js';
import type { Guard, Options, OutcomeOptions } from './types.js';

export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join('-');

/**
 * The arguments that were decided, even if the caller's object has changed since. A member that is as it was stays
 * the caller's own, so that a Date is still a Date.
 */
function asDecided(own: unknown, decided: string): unknown {
  if (typeof own === 'string') return decided;
  if (toJson(own ?? {}) === decided) return own;
  const members = membersOf(own);
  return Object.fromEntries(
    Object.entries(JSON.parse(decided) as object).map(([name, value]: [string, unknown]) => [
      name,
      toJson(members[name]) === toJson(value) ? members[name] : value,
    ]),
  );
}

const PAUSED = 'The work was paused before its end. When it is resumed, that is another call.';

/** Only its first use counts. */
type Reporter = (status: Report['status'], answer?: unknown, note?: string) => Promise<void>;

/** LangGraph throws to pause a tool, as in `interrupt()`, and to hand over to a parent graph. Neither is a failure. */
function reportThrown(error: unknown, report: Reporter): Promise<void> {
  const { is_bubble_up: signal, name } = membersOf(error);
  if (signal !== true) return report('error', { error: messageOf(error) });
  return name === 'ParentCommand' ? report('ok') : report('unknown', undefined, PAUSED);
}

const pointedOut = new Set<string>();

/** Once for each operation. */
function pointOutError(operation: string, result: unknown): void {
  if (typeof result !== 'string' || !/^\s*error\b/i.test(result) || pointedOut.has(operation)) return;
  pointedOut.add(operation);
  console.warn(
    `okay-guard: ${operation} answered with an error, and is recorded as a success. Pass { failed } to tell them apart.`,
  );
}

/** Passes a generator's values on, and gives its last one as the answer. */
async function* follow(
  values: AsyncGenerator,
  report: Reporter,
  finish: (result: unknown) => Promise<void>,
): AsyncGenerator {
  let last: unknown;
  try {
    for (;;) {
      const step = await values.next();
      if (step.done) {
        await finish(step.value ?? last);
        return step.value as unknown;
      }
      yield (last = step.value);
    }
  } catch (error) {
    await reportThrown(error, report);
    throw error;
  } finally {
    // The reader left early, unless an outcome was reported above.
    await report('unknown', last);
    await values.return(undefined);
  }
}

/** What all the guards that come from one `connect()` share. */
export interface Connection {
  transport: Transport;
  open: Guard['open'];
  /** Says whether the code that is running was started by a guarded tool. Only Node can tell. */
  insideTool?: { getStore(): unknown; run<R>(inside: true, work: () => R): R };
}

const NEVER_INSIDE = { getStore: () => false, run: <R>(_: true, work: () => R) => work() };

export function guardOver(connection: Connection, options: Options, runs = new RequestsByRun()): Guard {
  const { transport, open, insideTool = NEVER_INSIDE } = connection;
  const { agent, service = 'tools', run, cwd, timeoutMs } = options;
  const withoutRun = new Requests();
  const requests = () => (run === undefined ? withoutRun : runs.of(run));
  if (!agent) throw new TypeError('okay-guard: connect() needs the name of the agent, as in { agent: "support" }.');

  async function call<A, R>(
    operation: string,
    own: A,
    work: (args: A) => R,
    { callId, signal, failed, failedInFramework, paused, parse }: ToolCallOptions = {},
  ): Promise<Awaited<R> | Blocked> {
    const id = newId();
    const labels = callId ? { ...options.labels, call: callId } : options.labels;
    const deadline = timeoutMs === undefined ? undefined : Date.now() + timeoutMs;
    let asked: string;
    try {
      asked = typeof own === 'string' ? own : toJson(own ?? {});
    } catch (error) {
      return blocked(`The arguments cannot be written as JSON. ${messageOf(error)}`);
    }
    const message = { id, service, operation, agent, arguments: asked, run, cwd, labels, deadline };
    const decision = await requests().carry(callId, (carried) => transport.ask({ ...message, ...carried }, signal));
    if (decision.effect !== 'allow') return blocked(decision.reason);

    const decided = decision.changed ? (decision.text ?? toJson(decision.arguments)) : asked;
    let reported = false;
    const report: Reporter = async (status, answer, note) => {
      if (reported) return;
      reported = true;
      // Work that was cut short may still have had its effect.
      if (status === 'error' && signal?.aborted) status = 'unknown';
      const problem = await transport.report(id, { status, answer, note, arguments: decided });
      if (problem !== undefined)
        console.warn(`okay-guard: the outcome of ${operation} is not in the journal. ${problem}`);
    };
    let args = asDecided(own, decided);
    if (decision.changed && parse) {
      try {
        const parsed = await parse(JSON.parse(decided));
        requireUnaltered(JSON.parse(decided), parsed);
        if (typeof own !== 'string') args = parsed;
      } catch (error) {
        const why = `The approver changed the arguments, and the tool cannot take theirs. ${messageOf(error)}`;
        await report('not-sent', undefined, why);
        return blocked(why);
      }
    }
    if (signal?.aborted) {
      await report('not-sent');
      return blocked('The agent was stopped before the call was made.');
    }
    async function finish(result: unknown): Promise<void> {
      if (paused?.(result)) return report('unknown', undefined, PAUSED);
      try {
        const isFailure = [failedInFramework, failed, options.failed].some((test) => test?.(result, operation));
        if (!isFailure && !failed && !options.failed) pointOutError(operation, result);
        await report(isFailure ? 'error' : 'ok', result);
      } catch (error) {
        await report('unknown', result, `The agent's test for a failure threw. ${messageOf(error)}`);
      }
    }
    let result: Awaited<R>;
    try {
      result = await work(args as A);
    } catch (error) {
      await reportThrown(error, report);
      throw error;
    }
    if (Object.prototype.toString.call(result) === '[object AsyncGenerator]') {
      return follow(result as AsyncGenerator, report, finish) as Awaited<R>;
    }
    await finish(result);
    return result;
  }

  return {
    call,
    open,
    request(text) {
      if (typeof text !== 'string') throw new TypeError('okay-guard: request() takes the text that the user wrote.');
      requests().add(text);
    },
    wrap: (operation, work, { failed }: OutcomeOptions = {}) =>
      function (this: unknown, ...given) {
        const [args, ...rest] = given;
        if (typeof (args ?? {}) !== 'object') {
          const why = `${operation} was given a ${typeof args}. A guarded function takes one object of arguments, as in f({ id }).`;
          return Promise.resolve(blocked(why));
        }
        return call(operation, args, (decided) => work.apply(this, [decided, ...rest] as unknown as typeof given), {
          failed,
        });
      },
    tools(tools, { failed, requests: usersOwn = true } = {}) {
      return guardTools(tools, {
        call: (operation, args, work, own) =>
          call(operation, args, (decided) => insideTool.run(true, () => work(decided)), { ...own, failed }),
        read(steps) {
          // A conversation that a tool starts is a subagent's, and its prompt is not the user's.
          if (usersOwn && !insideTool.getStore()) requests().read(steps);
        },
      });
    },
    with: (more) => guardOver(connection, { ...options, ...more, labels: { ...options.labels, ...more.labels } }, runs),
    async endRun() {
      if (run === undefined) throw new TypeError('okay-guard: endRun() needs a run, as in guard.with({ run }).');
      const problem = await transport.endRun(agent, run);
      if (problem !== undefined) console.warn(`okay-guard: the run could not be ended. ${problem}`);
    },
  };
}
