// Step 5 of a call's way: give it its record, however little room there is.
import { cutAt } from '../call/limits';
import { formatBytes, messageOf } from '../call/wording';
import type { Draft, JournalRecord } from '../journal/record';
import type { GuardDeps } from './deps';
import { draftOf, type Ending, type OpenCall, sealing } from './open-call';
import type { Sequencer } from './sequencer';
import { StorageFull } from './store';

const ANSWER = '/outcome/answer';
const NOT_MASKED = 'What the call answered could not be masked, and was not kept. Please report this bug.';
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;

/** `elsewhere` means that the stored call had already moved on, and `retrying` that it could not be written yet. */
export type Recorded =
  | { state: 'recorded'; draft: Draft; record: JournalRecord }
  | { state: 'elsewhere'; draft?: Draft }
  | { state: 'retrying'; draft: Draft; error: string; written: Promise<void> };

export class Recorder {
  private unrecorded = 0;

  constructor(
    private readonly deps: GuardDeps,
    private readonly sequencer: Sequencer,
  ) {}

  /** What cannot be written now is tried again for as long as the tab lives. */
  async record(call: OpenCall, given: Ending): Promise<Recorded> {
    let ending = given;
    // The call may have taken effect, so its outcome is recorded even if what it said cannot be.
    const draft = await draftOf(call, ending).catch(() => {
      ending = { ...given, withheld: true, note: NOT_MASKED };
      return draftOf(call, ending);
    });
    const attempt = () => this.sealWhatFits(call, ending, draft);
    try {
      const record = await attempt();
      return record ? { state: 'recorded', draft, record } : { state: 'elsewhere', draft };
    } catch (error) {
      return { state: 'retrying', draft, error: messageOf(error), written: this.keepTrying(attempt, messageOf(error)) };
    }
  }

  /** That a call succeeded matters more than what it answered. */
  private async sealWhatFits(call: OpenCall, ending: Ending, whole: Draft) {
    try {
      return await this.seal(call, whole);
    } catch (error) {
      const { answer } = whole.outcome;
      if (!(error instanceof StorageFull) || answer === undefined) throw error;
      // Without `cut`, a later rule would take whatever the answer held to be missing.
      const cut = whole.cut?.find(({ path }) => path === ANSWER) ?? (await cutAt(ANSWER, answer));
      const note = `${ending.note ?? ''} The answer (${formatBytes(cut.bytes)}) was not kept, because storage was full.`;
      const draft = await draftOf(call, { ...ending, answer: undefined, note: note.trim() });
      return this.seal(call, { ...draft, cut: [...(draft.cut ?? []), cut] });
    }
  }

  /** A call gets one record, so it is sealed only if it is still pending as this tab left it. */
  private seal(call: OpenCall, draft: Draft): Promise<JournalRecord | undefined> {
    return this.sequencer.write(call.remote?.key ?? call.id, ({ pending }) => {
      const unchanged = pending?.draft.id === call.id && pending.draft.outcome.ticket === call.ticket;
      return unchanged ? sealing(draft, call.remote, call.ticket !== undefined) : {};
    });
  }

  /** The pending call stays stored meanwhile, so closing the tab still leaves a record. */
  private async keepTrying(attempt: () => Promise<unknown>, firstReason: string): Promise<void> {
    this.deps.unrecorded(++this.unrecorded, firstReason);
    for (let pause = FIRST_RETRY_MS; ; pause = Math.min(pause * 2, LONGEST_RETRY_MS)) {
      await this.deps.clock.sleep(pause);
      try {
        await attempt();
        break;
      } catch (error) {
        this.deps.unrecorded(this.unrecorded, messageOf(error));
      }
    }
    this.deps.unrecorded(--this.unrecorded);
  }
}
