// The check of a whole journal: its chain, then its signature and the checkpoints that were given before.
// Those can only add findings. The signed head vouches for every record before it; `signed-root.ts` compares the tree.
import { evidenceOf, type FullEvidence } from '../check/chain-check';
import type { Checkpoint } from '../../core/journal/chain';
import type { Companions, Origin } from '../../core/journal/source';
import { notHeldSentence } from '../findings/describe';
import { type CheckResult, type Finding, type Holding, numbersOf } from '../findings/result';
import type { VerifierKey } from '../../core/signing/keys';
import { readSignature, type SignatureReading } from './read-signature';

/** What the reader brings to a check. */
export interface Given {
  checkpoint?: Checkpoint;
  key?: VerifierKey;
  remembered?: Checkpoint[];
}

export interface SignedCheck {
  evidence: FullEvidence;
  /** Takes the chain's result and its `found`. `added` are the findings that the new result has gained. */
  conclude(result: CheckResult, found: Checkpoint[]): { result: CheckResult; added: Finding[] };
}

export async function beginCheck(journal: Companions, origins: Origin[], given: Given = {}): Promise<SignedCheck> {
  const { checkpoint, key } = given;
  const remembered = (given.remembered ?? []).filter(({ hash }) => hash !== checkpoint?.hash);
  const reading = await readSignature(journal.signed, key);
  const periodEnd = (reading.signature?.period && reading.signature.head?.seq) ?? Infinity;
  const pastPeriod = checkpoint !== undefined && checkpoint.seq > periodEnd;
  const watched = [...remembered, reading.signature?.head ?? []].flat().map(({ seq }) => seq);
  return {
    evidence: { ...(await evidenceOf(journal, origins, pastPeriod ? undefined : checkpoint)), watched },
    conclude(chainResult, found) {
      const numbers = numbersOf(chainResult);
      const holding = ({ seq, hash }: Checkpoint): Holding => {
        if (found.some((record) => record.seq === seq && record.hash === hash)) return 'held';
        if (journal.chain?.start.seq === seq + 1) return journal.chain.start.prev === hash ? 'held' : 'not-held';
        if (seq > periodEnd) return 'past-period';
        return seq < numbers.first ? 'too-old' : 'not-held';
      };
      const result = { ...chainResult };
      if (pastPeriod) result.checkpoint = { seq: checkpoint.seq, state: 'past-period' };
      const added: Finding[] = [];
      if (remembered.length > 0) {
        result.remembered = remembered.map((each) => ({ seq: each.seq, state: holding(each) }));
        const seq = Math.min(...result.remembered.filter(({ state }) => state === 'not-held').map(({ seq }) => seq));
        const name = 'the record of a checkpoint that you gave before';
        if (seq < Infinity) added.push(finding(notHeldSentence(seq, numbers, name), seq));
      }
      added.push(...weighSignature(result, reading, holding));
      // Damage that has been found already explains why a checkpoint is not held.
      if (added.length === 0 || result.total > 0) return { result, added: [] };
      return { result: { ...result, verdict: 'broken', total: added.length, findings: added }, added };
    },
  };
}

/** Sets the result's `signature`, and gives what is wrong with it. */
function weighSignature(
  result: CheckResult,
  { signature, problem }: SignatureReading,
  holding: (head: Checkpoint) => Holding,
): Finding[] {
  if (!signature) return [];
  result.signature = signature;
  const { head, period } = signature;
  if (!head) return problem === undefined ? [] : [finding(problem)];
  const numbers = numbersOf(result);
  const refuse = (text: string, seq?: number) => {
    result.signature = { ...signature, state: 'not-held' };
    return [finding(text, seq)];
  };

  const held = holding(head);
  if (held === 'not-held') return refuse(notHeldSentence(head.seq, numbers, 'the record that was signed'), head.seq);
  const first = period?.first ?? numbers.first;
  if (period && (numbers.first !== first || numbers.last !== head.seq || result.records === 0)) {
    return refuse(`The period is #${first} to #${head.seq}, and these files do not hold exactly those records.`);
  }
  if (head.seq < numbers.first && (held === 'too-old' || result.records > 0)) {
    result.signature = { ...signature, state: 'too-old' };
  }
  return [];
}

const finding = (text: string, seq?: number): Finding => ({ kind: 'checkpoint', seq, text, place: '' });
