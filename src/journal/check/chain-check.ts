// The `Reader` that `verifyJournal` is given: chunks are checked anywhere, then joined and explained here.
import type { Checkpoint } from '../../core/journal/chain';
import { bytesIn, type Origin, type Snapshot } from '../../core/journal/source';
import { type Checked, type Evidence, join, verdictOf } from '../../core/journal/verify';
import type { Objection, Reader, Reading } from '../../core/journal/verify-journal';
import { Blame, type Conclusion } from '../findings/blame';
import { notHeldSentence } from '../findings/describe';
import { type ChainResult, type CheckResult, type Finding, numbersOf } from '../findings/result';
import { checkChunk, type ChunkCheck, type Digest } from './check-chunk';

/** All that the lines showed. It can be posted from a worker. */
export interface ChainReading {
  checked: Checked;
  found: Checkpoint[];
  result: ChainResult;
}

/** Takes the checks of a journal's chunks in order. */
export class ChainCheck {
  readonly #evidence: Evidence;
  readonly #blame: Blame;
  readonly #found: Checkpoint[] = [];
  #checked: Checked = { kind: 'empty' };

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
    this.#blame = new Blame(evidence);
  }

  add({ checked, notes, found }: ChunkCheck, origin: Origin): void {
    this.#found.push(...found);
    this.#checked = join(this.#checked, checked, this.#evidence);
    this.#blame.add(notes, origin);
  }

  conclude(): ChainReading & Conclusion {
    const checked = this.#checked;
    return { checked, found: this.#found, ...this.#blame.explain(verdictOf(checked, this.#evidence)) };
  }
}

export function readingOf({ checked, found, result }: ChainReading): Reading<CheckResult> {
  return {
    checked,
    found,
    explain({ objections, ...verification }) {
      // Damage to the lines already explains why a checkpoint is not held.
      if (result.total > 0) return { ...verification, ...result };
      const findings = objections.map((objection) => findingOf(objection, result));
      return { ...result, ...verification, total: findings.length, findings };
    },
  };
}

const NAMES = {
  remembered: 'the record of a checkpoint that you gave before',
  'signed-record': 'the record that was signed',
};

function findingOf(objection: Objection, result: ChainResult): Finding {
  if ('text' in objection) return { kind: 'checkpoint', text: objection.text, place: '' };
  const { kind, seq } = objection;
  return { kind: 'checkpoint', seq, text: notHeldSentence(seq, numbersOf(result), NAMES[kind]), place: '' };
}

/** Reads a snapshot on this thread. `step` is called before each chunk, and stops the reading by throwing. */
export function readerOnThisThread(
  digest: Digest,
  step?: (done: number, total: number) => void | Promise<void>,
): Reader<Snapshot, CheckResult> {
  return {
    async check({ chunks }, evidence, each) {
      const check = new ChainCheck(evidence);
      for (const [done, { blob, day, file, line }] of chunks.entries()) {
        await step?.(done, chunks.length);
        const chunk = await checkChunk(await bytesIn(blob), evidence, digest);
        check.add(chunk, { day, file, line });
        await each(chunk);
      }
      return readingOf(check.conclude());
    },
  };
}
