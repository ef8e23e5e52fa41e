// What is done about calls that no tab will finish.
import { sealing } from './open-call';
import type { Sequencer } from './sequencer';
import { keyOf, type PendingCall } from './store';

/** How long a remote agent has to ask again after the tab that held its question has gone. */
const ASK_AGAIN_WITHIN_MS = 15_000;
/** How long past its deadline a question is left to a tab that is still there, which the browser may have frozen. */
const FROZEN_MS = 60_000;

/**
 * From when a pending call is to be sealed as it stands. `closed` is when its tab was found to have gone, if it has.
 * A tab's own calls end with it. A remote call goes on, since its agent can report to any tab, or ask one again.
 * `caughtUp` is the time by which this tab will have heard any outcome that was kept for it.
 */
export function abandonedAt(
  { remote, stage, deadline = 0 }: PendingCall,
  closed: number | undefined,
  caughtUp: number,
): number {
  if (!remote) return closed === undefined ? Infinity : 0;
  if (stage === 'sending') return Math.max(deadline, caughtUp);
  return closed === undefined ? deadline + FROZEN_MS : Math.min(deadline, closed + ASK_AGAIN_WITHIN_MS);
}

/** What to say of a call at each stage, in place of the note that was stored for it. */
export type NoteByStage = Partial<Record<PendingCall['stage'], string>>;

/**
 * Gives each of `calls` the record that was stored for it, if it is still pending and `due` still holds in its turn.
 * None is ever sent. Resolves with how many were sealed.
 */
export async function sealUnfinished(
  sequencer: Sequencer,
  calls: PendingCall[],
  due: (call: PendingCall) => boolean,
  notes: NoteByStage = {},
): Promise<number> {
  const seal = (call: PendingCall) =>
    sequencer.write(keyOf(call), ({ pending }) => {
      if (!pending || !due(pending)) return {};
      const { draft, stage, remote } = pending;
      return sealing({ ...draft, outcome: { ...draft.outcome, note: notes[stage] ?? draft.outcome.note } }, remote);
    });
  return (await Promise.all(calls.filter(due).map(seal))).filter(Boolean).length;
}
