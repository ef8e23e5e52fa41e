import type { Checkpoint } from '../../core/journal/chain';
import type { Companions, Origin } from '../../core/journal/source';
import { type Checked, checkPolicies, type Evidence, join, verdictOf } from '../../core/journal/verify';
import { Blame, type Conclusion } from '../findings/blame';
import type { ChunkCheck, ChunkEvidence } from './check-chunk';

/** How the studio names a filtered download. In its bytes, nothing tells a filter's gaps from deleted records. */
const FILTERED_NAME = /^okay-guard-matches-/i;

/** The evidence, and what is kept only to word a finding. */
export type FullEvidence = ChunkEvidence & Pick<Companions, 'policiesNotUtf8'>;

/** `origins` are those of the journal's files or chunks. */
export async function evidenceOf(
  { chain, chainProblem, policies: copies, policiesNotUtf8 = [] }: Companions,
  origins: Origin[],
  checkpoint?: Checkpoint,
): Promise<FullEvidence> {
  const policies = copies && (await checkPolicies(copies));
  for (const hash of policiesNotUtf8) policies?.altered.add(hash);
  const filtered = !chain && origins.every(({ file }) => file !== undefined && FILTERED_NAME.test(file));
  return { chain, chainProblem, checkpoint, policies, policiesNotUtf8, filtered };
}

/** Takes the checks of a journal's chunks in order. The verdict is the core's, and blame only explains it. */
export class ChainCheck {
  readonly #evidence: Evidence;
  readonly #blame: Blame;
  /** The watched records that were there. */
  readonly found: Checkpoint[] = [];
  #checked: Checked = { kind: 'empty' };

  constructor(evidence: FullEvidence) {
    this.#evidence = evidence;
    this.#blame = new Blame(evidence, evidence.policiesNotUtf8);
  }

  add({ checked, notes, found }: ChunkCheck, origin: Origin): void {
    this.found.push(...found);
    this.#checked = join(this.#checked, checked, this.#evidence);
    this.#blame.add(notes, origin);
  }

  conclude(): Conclusion {
    return this.#blame.explain(verdictOf(this.#checked, this.#evidence));
  }
}
