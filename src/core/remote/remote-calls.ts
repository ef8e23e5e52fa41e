// The calls of agents that run elsewhere. They take the guard's own steps, except that step 4 is to tell the agent to
// go ahead and wait for its report. Every answer follows from what is stored, so any tab can give it, and give it again.
import type { Decision } from '../call/decision';
import { takeArguments, takeValue } from '../call/intake';
import { isObject } from '../call/json';
import { sha256 } from '../call/sha256';
import { messageOf } from '../call/wording';
import { admit, type NewCall, REPORT_WITHIN_MS, type Sender, takeCall } from '../guard/admit';
import type { GuardDeps } from '../guard/deps';
import { type Guard, notStored } from '../guard/guard';
import { type Ending, type OpenCall, whyNotSent } from '../guard/open-call';
import { sealUnfinished } from '../guard/recovery';
import type { Step, Turn } from '../guard/sequencer';
import type { PendingCall, EndedRemoteCall, RemoteTerms } from '../guard/store';
import { jsonText } from '../journal/canonical';
import type {
  AskAnswer,
  AskMessage,
  Caller,
  EndRunAnswer,
  Refusal,
  RemoteGuard,
  ReportAnswer,
  ReportMessage,
} from './messages';
import { idIn, Malformed, readAsk, readEndRun, readId, readReport, readRequest } from './read-messages';
import { reopen, withStoredEdits } from './reopen';
import { RequestInbox } from './request-inbox';

const TOO_LATE = 'The agent had stopped waiting before the call was decided.';
const WITHDRAWN = 'The agent withdrew the call while a person was being asked.';
const RUN_ENDED_ASKING = 'The run ended while a person was being asked.';
const RUN_ENDED_SENDING = 'The agent was told to go ahead, and its run ended without a report of the outcome.';
const ANSWER_WITHHELD = 'The answer was not kept: it may repeat a masked argument, and the report did not give those.';
const EDITS_LOST =
  'This call was approved with changes that hold a secret, which was not stored and is no longer known. Make a new call.';

const ID_TAKEN: Refusal = { refused: 'conflict', error: 'This id belongs to another call. Give each call its own id.' };
const ALREADY_REPORTED: Refusal = {
  refused: 'conflict',
  error: 'The call with this id has been made and reported. Give each call its own id.',
};
const NOT_YOURS: Refusal = {
  refused: 'forbidden',
  error: 'This caller is not accepted under that agent name. Accept the name in the studio’s Agent tab.',
};

type RemoteCall = NewCall & Pick<AskMessage, 'requestIds' | 'askIn'> & { remote: RemoteTerms };

/** One `ask` that this tab is working on, however many times it has been sent. */
interface Flight {
  asked: string;
  answer: Promise<AskAnswer>;
  callers: number;
  allGone: AbortController;
}

const hashOf = (...values: unknown[]) => sha256(jsonText(values));

/** The caller's id, which is not stored, salts the hash, so that a secret argument cannot be guessed from it. */
const fingerprint = (
  id: string,
  { action: { time, requests, requestsLost, ...action }, exact }: Pick<OpenCall, 'action' | 'exact'>,
) => hashOf(id, { ...action, arguments: exact ?? action.arguments });

export class RemoteCalls implements RemoteGuard {
  private readonly flights = new Map<string, Flight>();
  /** By key, the calls that this tab allowed, with the secrets to mask in their reports. */
  private readonly allowed = new Map<string, { call: OpenCall; until: number }>();
  /** The keys of reports that the recorder is still trying to write. */
  private readonly unwritten = new Map<string, Refusal>();
  private readonly inbox = new RequestInbox();

  constructor(
    private readonly guard: Guard,
    private readonly deps: GuardDeps,
  ) {}

  async ask(message: unknown, { via, agents }: Caller, gone: AbortSignal): Promise<AskAnswer> {
    try {
      const { id, deadline, editable = true, requestIds, askIn, ...request } = readAsk(message);
      if (agents && !agents.includes(request.agent)) return refusing(id, NOT_YOURS);
      const taken = takeCall({ ...request, via }, this.deps.clock.now());
      const [key, asked, agent, run] = await Promise.all([
        hashOf(via, id),
        fingerprint(id, taken),
        hashOf(via, request.agent),
        request.run === undefined ? undefined : hashOf(via, request.agent, request.run),
      ]);
      const answer = await this.join(
        id,
        { ...taken, requestIds, askIn, remote: { key, asked, agent, run, editable, deadline } },
        gone,
      );
      return requestIds && answer.effect === 'block' && !answer.refused ? { ...answer, requestsTaken: true } : answer;
    } catch (error) {
      return refusing(idIn(message), refusalOf(error, notStored));
    }
  }

  async report(id: unknown, message: unknown, caller: Caller): Promise<ReportAnswer> {
    try {
      const report = readReport(message);
      const key = await hashOf(caller.via, readId(id));
      const known = this.allowed.get(key);
      const { pending, endedCall } = known ? {} : await this.find(key);
      const agent = (known?.call.remote ?? pending?.remote ?? endedCall)?.agent;
      if (agent !== undefined && !(await speaksFor(caller, agent))) return NOT_YOURS;
      if (known) return await this.record(key, known.call, report);
      if (!pending) return answerFrom(endedCall, report);
      if (pending.stage === 'asking' && report.status === 'not-sent') {
        await this.sealWithNote(
          [pending],
          ({ stage }) => stage === 'asking',
          () => WITHDRAWN,
        );
        return await this.report(id, message, caller);
      }
      if (pending.stage !== 'sending') {
        return { refused: 'conflict', error: 'This call has not been allowed: it is still waiting for a person.' };
      }

      const call = await reopen(this.deps, pending);
      const secretsUnknown = report.arguments === undefined && pending.draft.masked !== undefined;
      const says = report.answer !== undefined || report.note !== undefined;
      return this.unwritten.get(key) ?? (await this.record(key, call, report, secretsUnknown && says));
    } catch (error) {
      return refusalOf(error, messageOf);
    }
  }

  request(message: unknown): { held: number } | Refusal {
    try {
      const { id, text } = readRequest(message);
      this.inbox.add(id, text);
      return { held: 1 };
    } catch (error) {
      return refusalOf(error, messageOf);
    }
  }

  async endRun(message: unknown, { via, agents }: Caller): Promise<EndRunAnswer> {
    try {
      const { agent, run } = readEndRun(message);
      if (agents && !agents.includes(agent)) return NOT_YOURS;
      const hash = await hashOf(via, agent, run);
      const due = ({ remote }: PendingCall) => remote?.run === hash && !this.unwritten.has(remote.key);
      const calls = await this.deps.store.pendingCalls();
      const noteOf = ({ stage }: PendingCall) => (stage === 'asking' ? RUN_ENDED_ASKING : RUN_ENDED_SENDING);
      return { ended: await this.sealWithNote(calls, due, noteOf) };
    } catch (error) {
      return refusalOf(error, messageOf);
    }
  }

  /** Lets go of the calls that have moved on in storage. Call it when the pending calls have changed. */
  async catchUp(): Promise<void> {
    for (const [key, { until }] of this.allowed) if (until < this.deps.clock.now()) this.allowed.delete(key);
    const waiting = this.guard.waiting.calls().flatMap(({ id, remote }) => (remote ? { id, key: remote.key } : []));
    if (waiting.length === 0) return;
    const found = await this.deps.store.find(waiting.map(({ key }) => key));
    waiting.forEach(({ id }, index) => {
      if (found[index]?.pending?.stage !== 'asking') this.guard.waiting.end(id, { cause: 'elsewhere' });
    });
  }

  /** Repeats of a message share one answer. The question is withdrawn once all who sent it have gone. */
  private async join(id: string, call: RemoteCall, gone: AbortSignal): Promise<AskAnswer> {
    const { key, asked } = call.remote;
    let flight = this.flights.get(key);
    if (!flight) {
      const allGone = new AbortController();
      const answer = this.decide(id, call, allGone.signal).finally(() => this.flights.delete(key));
      this.flights.set(key, (flight = { asked, answer, callers: 0, allGone }));
    }
    if (flight.asked !== asked) return refusing(id, ID_TAKEN);

    const joined = flight;
    const leave = () => {
      if (--joined.callers === 0) joined.allGone.abort();
    };
    joined.callers++;
    if (gone.aborted) leave();
    gone.addEventListener('abort', leave);
    try {
      return await joined.answer;
    } finally {
      gone.removeEventListener('abort', leave);
    }
  }

  private async decide(id: string, taken: RemoteCall, signal: AbortSignal): Promise<AskAnswer> {
    const { key, deadline = Infinity } = taken.remote;
    const sender: Sender = {
      signal,
      hindrance: () => (signal.aborted || this.deps.clock.now() >= deadline ? TOO_LATE : undefined),
      fingerprint: (call) => fingerprint(id, call),
    };
    let waited: OpenCall | undefined;
    for (;;) {
      const { result, record } = await this.guard.sequencer
        .run(key, (turn) => this.take(turn, id, taken, sender))
        .catch((error: unknown) => {
          if (!waited) this.inbox.giveBack(key);
          throw error;
        });
      if ('effect' in result) {
        if (waited && result.effect === 'block') this.deps.notSent(waited.id, result.reason);
        return result;
      }
      const clearance = await this.guard.clear({ result, record }, sender);
      if (clearance.state === 'allowed') {
        return { ...this.allow(id, key, clearance.call), ...(taken.askIn && verdictOf(clearance.call)) };
      }
      if (clearance.state !== 'elsewhere') return { id, effect: 'block', reason: whyNotSent(clearance.draft) };
      if (signal.aborted) return { id, effect: 'block', reason: TOO_LATE };
      // Another tab dealt with the question, and the next turn finds out how.
      waited = result;
    }
  }

  /** Decides a call that is new, and takes up one that is not. */
  private async take(
    turn: Turn,
    id: string,
    { requestIds, askIn, ...taken }: RemoteCall,
    sender: Sender,
  ): Promise<Step<OpenCall | AskAnswer>> {
    const { pending, endedCall } = turn;
    const { key, asked } = taken.remote;
    if (endedCall) {
      if (endedCall.reason === undefined) return { result: refusing(id, ALREADY_REPORTED) };
      if ((endedCall.asked ?? asked) !== asked) return { result: refusing(id, ID_TAKEN) };
      return { result: { id, effect: 'block', reason: endedCall.reason } };
    }
    if (!pending) {
      const action = { ...taken.action, ...(requestIds && this.inbox.take(requestIds, key)) };
      return admit(turn, this.deps, { ...taken, action, handOver: askIn === 'terminal' }, sender);
    }
    if (pending.remote?.asked !== asked) return { result: refusing(id, ID_TAKEN) };
    if (this.unwritten.has(key)) return { result: refusing(id, ALREADY_REPORTED) };
    if (sender.signal?.aborted) return { result: { id, effect: 'block', reason: TOO_LATE } };
    if (pending.stage === 'asking') return { result: await reopen(this.deps, pending, taken), keep: pending };

    const call = this.allowed.get(key)?.call ?? withStoredEdits(await reopen(this.deps, pending, taken));
    const asAllowed = (await fingerprint(id, call)) === (pending.remote.allowed ?? asked);
    return { result: asAllowed ? call : { id, effect: 'block', reason: EDITS_LOST } };
  }

  private allow(id: string, key: string, call: OpenCall): AskAnswer {
    const args = call.exact ?? call.action.arguments;
    if (call.ticket === undefined || !isObject(args))
      throw new Error('A call without a ticket was about to be allowed.');
    if (!this.allowed.has(key)) this.allowed.set(key, { call, until: this.deps.clock.now() + REPORT_WITHIN_MS });
    return {
      id,
      effect: 'allow',
      arguments: args,
      ...(call.person?.value.arguments !== undefined && { changed: true }),
    };
  }

  private async record(key: string, call: OpenCall, report: ReportMessage, withheld = false) {
    const { status, answer } = report;
    const note = withheld ? ANSWER_WITHHELD : report.note;
    if (report.arguments !== undefined) await call.masker.arguments(takeArguments(report.arguments).arguments);
    const ending: Ending = { status, note, withheld, answer: answer === undefined ? undefined : takeValue(answer) };
    const { time } = call.person?.value.decision ?? call.decision.value;
    if (time !== undefined) ending.ms = Math.max(0, this.deps.clock.now() - Date.parse(time));

    const recorded = await this.guard.recorder.record(call, ending);
    this.allowed.delete(key);
    // The approver would otherwise believe that the call was made.
    if (status === 'not-sent' && call.person && recorded.draft) this.deps.notSent(call.id, whyNotSent(recorded.draft));
    if (recorded.state === 'recorded') return { seq: recorded.record.seq, hash: recorded.record.hash };
    if (recorded.state === 'elsewhere') return answerFrom((await this.find(key)).endedCall, report);
    const error = `The outcome is not in the journal yet, and the studio goes on trying. ${recorded.error}`;
    const refusal: Refusal = { refused: 'unavailable', error };
    this.unwritten.set(key, refusal);
    void recorded.written.then(() => this.unwritten.delete(key));
    return refusal;
  }

  private async sealWithNote(
    calls: PendingCall[],
    due: (call: PendingCall) => boolean,
    noteOf: (call: PendingCall) => string,
  ) {
    const sealed = await sealUnfinished(this.guard.sequencer, calls, due, (call) => ({
      ...call.draft,
      outcome: { ...call.draft.outcome, note: noteOf(call) },
    }));
    await this.catchUp();
    return sealed;
  }

  private async find(key: string) {
    return (await this.deps.store.find([key]))[0] ?? {};
  }
}

function verdictOf({ person, decision }: OpenCall) {
  const verdict = person?.value.verdict;
  return { verdict, ...(verdict === 'handed-over' && { question: whyAsked(decision.value) }) };
}

function whyAsked({ rule, because }: Decision): string {
  if (!rule) return 'No rule of the policy covers this call.';
  return because ?? `Line ${rule.line} of the policy: ${rule.text}`;
}

/** What a report gets when its call is no longer pending. */
function answerFrom(endedCall: EndedRemoteCall | undefined, { status }: ReportMessage): ReportAnswer {
  if (!endedCall) return { refused: 'not-found', error: 'No call with this id was allowed here. Ask before you act.' };
  const { seq, hash, reason, ticketed } = endedCall;
  if (reason === undefined || (status === 'not-sent' && !ticketed)) return { seq, hash };
  return { refused: 'conflict', error: `This outcome was not recorded: the call is already record #${seq}. ${reason}` };
}

async function speaksFor({ via, agents }: Caller, agentHash: string): Promise<boolean> {
  return !agents || (await Promise.all(agents.map((agent) => hashOf(via, agent)))).includes(agentHash);
}

function refusalOf(error: unknown, explain: (error: unknown) => string): Refusal {
  return error instanceof Malformed
    ? { refused: 'malformed', error: error.message }
    : { refused: 'unavailable', error: explain(error) };
}

function refusing(id: string, { refused, error }: Refusal): AskAnswer {
  return { id, effect: 'block', reason: error, refused };
}
