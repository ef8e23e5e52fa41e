// The calls of agents that run elsewhere. They take the guard's own steps, except that step 4 is to tell the agent to
// go ahead and wait for its report. Every answer follows from what is stored, so any tab can give it, and give it again.
import { isForRun } from '../approvals/approvals';
import { takeArguments, takeValue } from '../call/intake';
import { isObject } from '../call/json';
import { admit, REPORT_WITHIN_MS, type Sender, whyGone } from '../guard/admit';
import type { GuardDeps } from '../guard/deps';
import { type Guard, notStored } from '../guard/guard';
import { type Ending, type OpenCall, whyNotSent } from '../guard/open-call';
import { type NoteByStage, sealUnfinished } from '../guard/recovery';
import type { Step, Turn } from '../guard/sequencer';
import type { PendingCall } from '../guard/store';
import type { JournalRecord } from '../journal/record';
import { fingerprint, hashOf, type RemoteCall, speaksFor, takeAsk } from './identity';
import type { AskAnswer, Caller, Refusal, ReportAnswer, ReportMessage } from './messages';
import { askIn, endUnanswered, readNote, sealUnsent } from './notes';
import { idIn, readEndRun, readId, readReport, readRequest } from './read-messages';
import { ALREADY_REPORTED, answerFrom, ID_TAKEN, NOT_YOURS, refusalOf, refusing } from './refusals';
import { reopen, withStoredEdits } from './reopen';
import { RequestInbox } from './request-inbox';

const TOO_LATE = 'The agent had stopped waiting before the call was decided.';
const WITHDRAWN = 'The agent withdrew the call while a person was being asked.';
const RUN_ENDED = {
  asking: 'The run ended while a person was being asked.',
  sending: 'The call was let through, and its run ended without a report of the outcome.',
};
const ANSWER_WITHHELD = 'The answer was not kept: it may repeat a masked argument, and the report did not give those.';
const ANSWER_LOST =
  'The outcome is known from a note that the agent left while no tab answered. A note holds no answer.';
const EDITS_LOST =
  'This call was approved with changes that hold a secret, which was not stored and is no longer known. Make a new call.';

/** One `ask` that this tab is working on, however many times it has been sent. */
interface AskInProgress {
  asked: string;
  answer: Promise<AskAnswer>;
  callers: number;
  allGone: AbortController;
}

/** The studio, as a transport sees it. Each method that takes a message checks it, and gives a refusal where it fails. */
export class RemoteCalls {
  private readonly inProgress = new Map<string, AskInProgress>();
  /** By key, the calls that this tab allowed, with the secrets to mask in their reports. */
  private readonly allowed = new Map<string, { call: OpenCall; until: number }>();
  /** The keys of reports that the recorder is still trying to write. */
  private readonly unwritten = new Map<string, Refusal>();
  private readonly inbox = new RequestInbox();

  constructor(
    private readonly guard: Guard,
    private readonly deps: GuardDeps,
  ) {}

  /** Holds its answer while a person is asked. Abort `gone` once the caller has gone for good, with a text that says why. */
  async ask(message: unknown, caller: Caller, gone: AbortSignal): Promise<AskAnswer> {
    try {
      const now = this.deps.clock.now();
      const { id, call } = await takeAsk(message, caller.via, now);
      if (!(await speaksFor(caller, call.remote.agent))) return refusing(id, NOT_YOURS);
      return await this.join(id, { ...call, remote: { ...call.remote, received: caller.time ?? now } }, gone);
    } catch (error) {
      return refusing(idIn(message), refusalOf(error, notStored));
    }
  }

  /** `lost` says why the report lacks an answer that the call may have had. */
  async report(id: unknown, message: unknown, caller: Caller, lost?: string): Promise<ReportAnswer> {
    try {
      const given = readReport(message);
      const report = { ...given, endedAt: given.endedAt ?? caller.time };
      const key = await hashOf(caller.via, readId(id));
      const known = this.allowed.get(key);
      const { pending, endedCall } = known ? {} : await this.find(key);
      const agent = (known?.call.remote ?? pending?.remote ?? endedCall)?.agent;
      if (agent !== undefined && !(await speaksFor(caller, agent))) return NOT_YOURS;
      if (known) return await this.record(key, known.call, report, lost);
      if (!pending) return answerFrom(endedCall, report);
      if (pending.stage === 'asking' && report.status === 'not-sent') {
        await this.sealWithNote([pending], ({ stage }) => stage === 'asking', { asking: WITHDRAWN });
        return await this.report(id, message, caller);
      }
      if (pending.stage !== 'sending') {
        return { refused: 'conflict', error: 'This call has not been allowed: it is still waiting for a person.' };
      }

      const call = await reopen(this.deps, pending);
      const secretsUnknown = report.arguments === undefined && pending.draft.masked !== undefined;
      const says = report.answer !== undefined || report.note !== undefined;
      const withheld = lost ?? (secretsUnknown && says ? ANSWER_WITHHELD : undefined);
      return this.unwritten.get(key) ?? (await this.record(key, call, report, withheld));
    } catch (error) {
      return refusalOf(error);
    }
  }

  /** Takes `{id, text}`: a request that a later call will name in its `requestIds`. */
  request(message: unknown): { held: number } | Refusal {
    try {
      const { id, text } = readRequest(message);
      this.inbox.add(id, text);
      return { held: 1 };
    } catch (error) {
      return refusalOf(error);
    }
  }

  /** Takes `{agent, run}`. Seals that run's unreported calls `unknown`, withdraws its questions, and counts both. */
  async endRun(message: unknown, { via, agents, time = Infinity }: Caller): Promise<{ ended: number } | Refusal> {
    try {
      const { agent, run } = readEndRun(message);
      if (agents && !agents.includes(agent)) return NOT_YOURS;
      const hash = await hashOf(via, agent, run);
      // A run can be taken up again, so an end that was kept for a while leaves its later calls alone.
      const due = ({ remote }: PendingCall) =>
        remote?.run === hash && (remote.received ?? 0) <= time && !this.unwritten.has(remote.key);
      const calls = await this.deps.store.pendingCalls();
      const ended = await this.sealWithNote(calls, due, RUN_ENDED);
      await this.guard.endApprovals((each) => isForRun(each, { via, agent, run }) && Date.parse(each.time) <= time);
      return { ended };
    } catch (error) {
      return refusalOf(error);
    }
  }

  /** Takes what was kept of a message that no tab answered. `record` is set if that gave a call its record. */
  async note(message: unknown, caller: Caller): Promise<{ record?: JournalRecord } | Refusal> {
    try {
      const note = readNote(message);
      const { id, status } = note.members;
      if (note.kind === 'report' || note.kind === 'end') {
        const then = { ...caller, time: note.time };
        const ran = status !== 'not-sent';
        const answer = await (note.kind === 'end'
          ? this.endRun(note.members, then)
          : this.report(id, { status, answer: ran ? null : undefined }, then, ran ? ANSWER_LOST : undefined));
        return 'refused' in answer ? answer : {};
      }
      const { ask, outage, problem } = askIn(note);
      const { call } = await takeAsk(ask, caller.via, Math.min(note.time, this.deps.clock.now()));
      const { key } = call.remote;
      // Its agent gives the user's requests again with its next call.
      const { requests, requestsLost, ...action } = call.action;
      const record = await this.guard.sequencer.write(key, (turn) =>
        endUnanswered(turn, this.deps, { action, remote: call.remote, problem }, outage, note),
      );
      if (record) await this.letGo(key, record.id);
      return { record };
    } catch (error) {
      return refusalOf(error);
    }
  }

  /** Says that one `allow` which `ask` gave will never be passed on. If no other was given, the call is `not-sent`. */
  async takeBack(id: string, { via }: Caller, why: string): Promise<void> {
    const key = await hashOf(via, id);
    const record = await this.guard.sequencer.write(key, ({ pending }) => {
      if (pending?.stage !== 'sending' || !pending.remote) return {};
      const allows = (pending.remote.allows ?? 1) - 1;
      if (allows === 0) return sealUnsent(this.deps, pending, why);
      return { keep: { ...pending, remote: { ...pending.remote, allows } } };
    });
    if (record) await this.letGo(key, record.id);
  }

  private letGo(key: string, id: string): Promise<void> {
    this.allowed.delete(key);
    return this.catchUp([id]);
  }

  /** Lets go of the calls that have moved on in storage. Call it with the ids of the pending calls that have changed. */
  async catchUp(ids: string[]): Promise<void> {
    for (const [key, { until }] of this.allowed) {
      // They are in the order in which they were allowed.
      if (until >= this.deps.clock.now()) break;
      this.allowed.delete(key);
    }
    const waiting = ids.flatMap((id) => {
      const key = this.guard.waiting.call(id)?.remote?.key;
      return key === undefined ? [] : { id, key };
    });
    if (waiting.length === 0) return;
    const found = await this.deps.store.find(waiting.map(({ key }) => key));
    waiting.forEach(({ id }, index) => {
      if (found[index]?.pending?.stage !== 'asking') this.guard.waiting.end(id, { cause: 'elsewhere' });
    });
  }

  /** Repeats of a message share one answer. The question is withdrawn once all who sent it have gone. */
  private async join(id: string, call: RemoteCall, gone: AbortSignal): Promise<AskAnswer> {
    const { key, asked } = call.remote;
    const earlier = this.inProgress.get(key);
    if (earlier && earlier.asked !== asked) return refusing(id, ID_TAKEN);
    const allGone = earlier?.allGone ?? new AbortController();
    const decide = () => this.decide(id, call, allGone.signal).finally(() => this.inProgress.delete(key));
    const joined = earlier ?? { asked, answer: decide(), callers: 0, allGone };
    this.inProgress.set(key, joined);
    const leave = () => {
      if (--joined.callers === 0) allGone.abort(gone.reason);
    };
    joined.callers++;
    if (gone.aborted) leave();
    gone.addEventListener('abort', leave);
    try {
      const answer = await joined.answer;
      // Each `allow` that is given is counted in storage, so a repeat takes a turn of its own for one.
      return earlier && answer.effect === 'allow' ? await this.join(id, call, gone) : answer;
    } finally {
      gone.removeEventListener('abort', leave);
    }
  }

  private async decide(id: string, taken: RemoteCall, signal: AbortSignal): Promise<AskAnswer> {
    const { key, deadline = Infinity } = taken.remote;
    const sender: Sender = {
      signal,
      hindrance: () =>
        signal.aborted || this.deps.clock.now() >= deadline ? (whyGone({ signal }) ?? TOO_LATE) : undefined,
      fingerprint: (call) => fingerprint(id, call),
    };
    for (let waited = false; ; waited = true) {
      const { result, record } = await this.guard.sequencer
        .run(key, (turn) => this.take(turn, id, taken, sender))
        .catch((error: unknown) => {
          if (!waited) this.inbox.giveBack(key);
          throw error;
        });
      if ('effect' in result) return result;
      const admission = await this.guard.clear({ result, record }, sender);
      if (admission.state === 'allowed') {
        return { ...this.allow(id, key, admission.call), ...(taken.askIn && verdictOf(admission.call)) };
      }
      if (admission.state !== 'elsewhere') return { id, effect: 'block', reason: whyNotSent(admission.draft) };
      if (signal.aborted) return { id, effect: 'block', reason: TOO_LATE };
      // Another tab dealt with the question, and the next turn finds out how.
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
    const remote = { ...pending.remote, received: Math.max(pending.remote.received ?? 0, taken.remote.received ?? 0) };
    const keep = { ...pending, remote };
    if (pending.stage === 'asking') return { result: await reopen(this.deps, keep, taken), keep };

    const call = this.allowed.get(key)?.call ?? withStoredEdits(await reopen(this.deps, pending, taken));
    const asAllowed = (await fingerprint(id, call)) === (pending.remote.allowed ?? asked);
    if (!asAllowed) return { result: { id, effect: 'block', reason: EDITS_LOST } };
    return { result: call, keep: { ...pending, remote: { ...remote, allows: (remote.allows ?? 1) + 1 } } };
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

  /** With `whyWithheld`, what the report says is not kept. */
  private async record(key: string, call: OpenCall, report: ReportMessage, whyWithheld?: string) {
    const { status, answer, endedAt = Infinity } = report;
    const [note, withheld] = [whyWithheld ?? report.note, whyWithheld !== undefined];
    if (report.arguments !== undefined) await call.masker.arguments(takeArguments(report.arguments).arguments);
    const ending: Ending = { status, note, withheld, answer: answer === undefined ? undefined : takeValue(answer) };
    const { time } = call.person?.value.decision ?? call.decision.value;
    if (time !== undefined)
      ending.ms = Math.max(0, Math.round(Math.min(endedAt, this.deps.clock.now()) - Date.parse(time)));

    const recorded = await this.guard.recorder.record(call, ending);
    this.allowed.delete(key);
    if (recorded.state === 'recorded') return { seq: recorded.record.seq, hash: recorded.record.hash };
    if (recorded.state === 'elsewhere') return answerFrom((await this.find(key)).endedCall, report);
    const error = `The outcome is not in the journal yet, and the studio goes on trying. ${recorded.error}`;
    const refusal: Refusal = { refused: 'unavailable', error };
    this.unwritten.set(key, refusal);
    void recorded.written.then(() => this.unwritten.delete(key));
    return refusal;
  }

  private async sealWithNote(calls: PendingCall[], due: (call: PendingCall) => boolean, notes: NoteByStage) {
    const sealed = await sealUnfinished(this.guard.sequencer, calls, due, notes);
    await this.catchUp(calls.map(({ draft }) => draft.id));
    return sealed;
  }

  private async find(key: string) {
    return (await this.deps.store.find([key]))[0] ?? {};
  }
}

function verdictOf({ person, decision }: OpenCall) {
  const verdict = person?.value.verdict;
  return { verdict, ...(verdict === 'handed-over' && { decision: decision.value }) };
}
