// Which result answers which call. One pairing serves all the files of an import, since a log may be cut anywhere.
import { shortened } from '../../core/call/limits';
import { ensure } from '../../core/policy/once';
import { type FoundCall, isRandom, noteProblem, PATIENCE_BYTES, type Result } from './call';
import type { Run } from './transcript';

/** A result whose call has not been met. */
interface UnmatchedResult {
  id?: string;
  result: Result;
  run: Run;
  /** How many calls its run had by then. */
  calls: number;
  place?: string;
  position: number;
}

/** Ids are matched within a run's `scope`. A random id finds its call in any run that has no name. */
const keyOf = (run: Run, id: string) => `${run.id === undefined && isRandom(id) ? '' : run.scope}\n${id}`;

export class Pairing {
  private readonly waiting = new Map<string, FoundCall[]>();
  private readonly strays = new Map<string, UnmatchedResult>();

  /** A result that came first stands unless another follows. */
  expect(call: FoundCall, id: string): void {
    const key = keyOf(call.run, id);
    const stray = this.strays.get(key);
    if (stray && cameEarly(stray, call)) {
      this.strays.delete(key);
      call.soFar = stray.result;
    }
    ensure(this.waiting, key, (): FoundCall[] => []).push(call);
  }

  /** The latest call of this id that has no result. */
  waitingCall(run: Run, id: string): FoundCall | undefined {
    const key = keyOf(run, id);
    const calls = this.waiting.get(key);
    while (calls?.at(-1)?.result) calls.pop();
    if (calls?.length === 0) this.waiting.delete(key);
    return calls?.at(-1);
  }

  keep(stray: UnmatchedResult): void {
    if (stray.id === undefined) {
      report(stray);
      return;
    }
    const key = keyOf(stray.run, stray.id);
    const earlier = this.strays.get(key);
    if (earlier) report(earlier);
    this.strays.delete(key);
    this.strays.set(key, stray);
  }

  /** Gives up on what has waited too long when the import has reached `position`. */
  expire(position: number): void {
    for (const [key, stray] of this.strays) {
      if (position - stray.position < PATIENCE_BYTES) break;
      this.strays.delete(key);
      report(stray);
    }
    for (const [key, calls] of this.waiting) {
      if (position - (calls[0]?.position ?? 0) < PATIENCE_BYTES) break;
      const recent = calls.filter((call) => position - call.position < PATIENCE_BYTES);
      if (recent.length === 0) this.waiting.delete(key);
      else this.waiting.set(key, recent);
    }
  }
}

/** A counted id is used again, so the result may be that of an earlier call, which the transcript no longer holds. */
function cameEarly({ result, run, calls }: UnmatchedResult, call: FoundCall): boolean {
  if (isRandom(call.id) || call.run.scope.startsWith('response ')) return true;
  if (result.time !== undefined && call.time !== undefined) return result.time >= call.time;
  return run === call.run && run.kind !== 'request' && run.calls === calls + 1;
}

function report({ id, run, place }: UnmatchedResult): void {
  const message = `A result${id ? ` for ${shortened(id, 80)}` : ''} has no call, so it was left out.`;
  noteProblem(run.transcript.reading, { place, message });
}
