// Takes each call through its five steps: decide, store, ask, send, record.
import type { Approval } from '../approvals/approvals';
import type { Person } from '../call/action';
import { takeExact, takeValue } from '../call/intake';
import { isObject } from '../call/json';
import { messageOf } from '../call/wording';
import { rulingOf } from '../policy/sections';
import { admit, admitIfCovered, blockedSince, personOf, readmit, type Sender, takeCall, whyGone } from './admit';
import type { GuardDeps } from './deps';
import { joinMasked } from './draft';
import { withExactNumbers } from './edits';
import { newsOf, type OpenCall, whyNotSent } from './open-call';
import { type Recorded, Recorder } from './recorder';
import type { CallRequest, CallResult } from './request';
import { type Done, Sequencer, type Step, type Turn } from './sequencer';
import type { Reply } from './service';
import { type WaitEnd, WaitingRoom } from './waiting';

const STOPPED = 'The agent was stopped before the call was sent.';
const STOPPED_WHILE_ASKING = 'The agent was stopped while a person was being asked.';
const CALLER_GAVE_UP = 'The agent stopped waiting before a person answered.';
const ENDED_ELSEWHERE = 'This call is no longer among those under way, so nothing more was recorded of it.';

/** Where a call stands once no person is left to ask. Only an `allowed` call may be sent. */
type Admission = { state: 'allowed'; call: OpenCall } | Recorded;

export class Guard {
  readonly sequencer: Sequencer;
  readonly waiting: WaitingRoom;
  readonly recorder: Recorder;

  constructor(private readonly deps: GuardDeps) {
    this.sequencer = new Sequencer(deps);
    this.waiting = new WaitingRoom(deps.clock);
    this.recorder = new Recorder(deps, this.sequencer);
  }

  /** Makes a call to one of the studio's own services. */
  async call(request: CallRequest, signal?: AbortSignal): Promise<CallResult> {
    const { deps } = this;
    const address = deps.service(request.service)?.address;
    const sender: Sender = {
      signal,
      hindrance: () => (signal?.aborted ? STOPPED : this.unreachable(request, address)),
    };
    let admitted: Done<OpenCall>;
    try {
      const taken = takeCall(request, deps.clock.now());
      taken.problem ??= await deps.service(request.service)?.obstacle?.(request.operation);
      taken.problem ??= this.unreachable(request, address);
      admitted = await this.sequencer.run(undefined, (turn) => admit(turn, deps, taken, sender));
    } catch (error) {
      return { status: 'not-sent', reason: notStored(error) };
    }

    const admission = await this.clear(admitted, sender);
    if (admission.state !== 'allowed') return resultOf(admission);

    const started = deps.clock.steady();
    const { status, note, answer: given } = await this.send(admission.call, sender);
    const ms = Math.round(deps.clock.steady() - started);
    const answer = given === undefined ? undefined : takeExact(given);
    const ending = { status, note, ms, answer: answer === undefined ? undefined : takeValue(answer) };
    const recorded = await this.recorder.record(admission.call, ending);
    const changed = recorded.draft?.person?.arguments;
    return {
      ...resultOf(recorded),
      answer,
      ...(changed !== undefined && { changed: withExactNumbers(changed, admission.call.exact) }),
    };
  }

  /** Takes a call that has had a turn as far as its ticket or its record, by way of a person if it needs one. */
  async clear({ result: call, record }: Done<OpenCall>, sender: Sender): Promise<Admission> {
    if (record) return { state: 'recorded', draft: record, record };
    if (!call.question) return { state: 'allowed', call };
    // An approval may have been given since its turn, or while no tab held it.
    if (rulingOf(call.filed.policy, call.decision.value, call.action.agent)?.remember) void this.reconsider([call]);
    let admission: Admission | undefined;
    while (!admission)
      admission = await this.afterWaiting(call, await this.waiting.wait(call, call.question, sender.signal), sender);
    // The sequencer tells of each record that it writes. These have none.
    if (admission.state === 'retrying') this.deps.tellApprover(call.id, newsOf(admission.draft));
    else if (admission.state === 'elsewhere' && !call.remote)
      this.deps.tellApprover(call.id, { status: 'not-sent', reason: ENDED_ELSEWHERE });
    return admission;
  }

  /** Ends the wait of each call that the policy now in force blocks, or that remembered approvals now cover. */
  async reconsider(calls = this.waiting.calls()): Promise<void> {
    const check = async (call: OpenCall) => {
      try {
        // Nothing is written here: a person's answer may yet come first.
        const { result } = await this.sequencer.run(undefined, async (turn) => ({
          result: [await blockedSince(turn, this.deps, call), await admitIfCovered(turn, this.deps, call, 0)] as const,
        }));
        const [withdrawal, covered] = result;
        if (withdrawal) this.waiting.end(call.id, { cause: 'withdrawn', ...withdrawal });
        else if (covered) this.waiting.end(call.id, { cause: 'covered' });
      } catch (error) {
        const note = `The policy in force could not decide this call while it waited. ${messageOf(error)}`;
        this.waiting.end(call.id, { cause: 'withdrawn', note });
      }
    };
    await Promise.all(calls.map(check));
  }

  /** Ends the remembered approvals that `ends` picks. */
  async endApprovals(ends: (approval: Approval) => boolean): Promise<void> {
    await this.sequencer.write(undefined, async (turn) => {
      const all = await turn.approvals();
      return { approvals: all.some(ends) ? all.filter((each) => !ends(each)) : undefined };
    });
  }

  /** Undefined if the call is to go on waiting. */
  private async afterWaiting(call: OpenCall, end: WaitEnd, sender: Sender): Promise<Admission | undefined> {
    const notSent = (note?: string, person?: OpenCall['person']) =>
      this.recorder.record({ ...call, person }, { status: 'not-sent', note });
    switch (end.cause) {
      case 'withdrawn':
        return this.recorder.record(call, { status: 'not-sent', note: end.note, webhooks: end.webhooks });
      case 'elsewhere':
        return { state: 'elsewhere' };
      case 'gone':
        if (!call.remote) return notSent(STOPPED_WHILE_ASKING);
        if (await this.askedElsewhere(call.remote.key)) return { state: 'elsewhere' };
        return notSent(whyGone(sender) ?? CALLER_GAVE_UP);
      case 'deadline':
        if (call.question?.deadline === call.remote?.deadline) return notSent(CALLER_GAVE_UP);
        return notSent(undefined, joinMasked<Person>({ verdict: 'timed-out', ms: end.ms }, {}));
      case 'covered':
        // If the approval has ended meanwhile, or this cannot be stored, a person can still answer.
        return this.leaveQuestion(call, async (turn) =>
          sender.hindrance() === undefined ? admitIfCovered(turn, this.deps, call, end.ms) : undefined,
        ).catch(() => undefined);
      case 'answered':
        break;
    }

    const { plain, members } = await personOf(call, end.answer, end.ms);
    if (end.answer.verdict !== 'approved') return notSent(undefined, joinMasked<Person>(plain, members));
    try {
      return await this.leaveQuestion(call, (turn) => readmit(turn, this.deps, call, end, sender));
    } catch (error) {
      const by = members.name?.value ?? 'A person';
      return notSent(
        `${by} approved, but that could not be checked and stored, so the call was not sent. ${messageOf(error)}`,
      );
    }
  }

  /** Gives a waiting call a turn, unless another tab has dealt with it. Undefined if `work` has no step for it. */
  private async leaveQuestion(
    call: OpenCall,
    work: (turn: Turn) => Promise<Step<OpenCall> | undefined>,
  ): Promise<Admission | undefined> {
    const { result, record } = await this.sequencer.run<OpenCall | 'elsewhere' | undefined>(
      call.remote?.key ?? call.id,
      async (turn) =>
        turn.pending?.stage === 'asking' ? ((await work(turn)) ?? { result: undefined }) : { result: 'elsewhere' },
    );
    if (record) return { state: 'recorded', draft: record, record };
    return result === 'elsewhere' ? { state: result } : result && { state: 'allowed', call: result };
  }

  /** A remote agent that has left this tab may have taken its question to another. */
  private async askedElsewhere(key: string): Promise<boolean> {
    const [[found], tab] = await Promise.all([this.deps.store.find([key]), this.deps.tab()]);
    return found?.pending?.owner !== tab;
  }

  /** Why a call has nowhere to go. `address` is where its service was when the call was made. */
  private unreachable({ service: name, operation }: CallRequest, address?: string): string | undefined {
    const service = this.deps.service(name);
    if (!service) return 'There is no service of this name. Add it in Settings.';
    if (service.address !== address) return 'The service was given another address after this call was made.';
    if (service.operations.some((each) => each.name === operation)) return undefined;
    return 'The service has no operation of this name. Use one that it lists.';
  }

  private async send({ action, exact }: OpenCall, sender: Sender): Promise<Reply> {
    // Things may have changed while the ticket was being written.
    const hindrance = sender.hindrance();
    const service = this.deps.service(action.service);
    if (hindrance !== undefined || !service || !isObject(action.arguments)) {
      return { status: 'not-sent', note: hindrance };
    }
    try {
      return await service.send(action.operation, exact ?? action.arguments, sender.signal);
    } catch (error) {
      return { status: 'unknown', note: messageOf(error) };
    }
  }
}

export function notStored(error: unknown): string {
  return `The call was not sent, because it could not be stored. ${messageOf(error)}`;
}

function resultOf(recorded: Recorded): CallResult {
  if (!recorded.draft) return { status: 'not-sent', reason: ENDED_ELSEWHERE };
  const { status, note } = recorded.draft.outcome;
  const reason = status === 'not-sent' ? whyNotSent(recorded.draft) : note;
  if (recorded.state === 'recorded') return { status, reason, record: recorded.record };
  const warning =
    recorded.state === 'retrying' ? `This outcome is not in the journal yet. ${recorded.error}` : ENDED_ELSEWHERE;
  return { status, reason: reason === undefined ? warning : `${reason} ${warning}` };
}
