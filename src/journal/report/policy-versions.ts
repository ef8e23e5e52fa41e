import { structuredPatch, type StructuredPatchHunk } from 'diff';
import type { Companions } from '../../core/journal/source';
import type { CheckResult } from '../findings/result';
import { entriesOf } from '../../core/signing/signed-files';
import { readVersions } from '../../core/signing/versions';
import type { Figures } from './figures';

export interface ReportedVersion {
  hash: string;
  /** When it was put in force, by whom, and the journal's last record then. */
  time: number;
  by?: string;
  reason?: string;
  after?: number;
  /** Whether its line was added to `journal/versions` after the signature. */
  unsigned?: boolean;
  /** Set if the journal does not say when it was put in force. `time` is then that of this record, its first. */
  firstRecord?: number;
  /** Absent if the journal has no text that matches the hash. */
  text?: string;
  /** The version before it, if there is one. `hunks` is absent if either text is, or if they have little in common. */
  previous?: { hash: string; hunks?: StructuredPatchHunk[] };
}

/** Comparing takes time by the square of this. Past it, the whole text is shown. */
const MOST_CHANGED_LINES = 2000;

/** A journal that was started anew keeps the list, whose earlier numbers are those of the old journal's records. */
export function listedVersions({ signed, chain }: Companions, { signature }: CheckResult): ReportedVersion[] {
  const started = Date.parse(chain?.started?.time ?? '');
  const lines = entriesOf(signed?.versions);
  const firstUnsigned = lines.length - (signature?.unsignedVersions ?? 0);
  return lines.flatMap((line, at) =>
    readVersions(line).map(({ hash, time, name, seq, reason }) => ({
      hash,
      time: Date.parse(time),
      by: name,
      reason,
      after: Date.parse(time) < started ? 0 : seq,
      unsigned: at >= firstUnsigned,
    })),
  );
}

/** The versions that were in force at some time in the period or decided one of its calls, oldest first. */
export function policyVersions(
  figures: Figures,
  versions: ReportedVersion[],
  texts: Map<string, string>,
): ReportedVersion[] {
  const { start, end } = figures.request;
  const all = timeline(figures, versions);
  const shown = new Set(all.filter(({ time }, at) => time < end && (all[at + 1]?.time ?? Infinity) > start));
  // A call is imported after it was made, and is decided by the policy of that later day.
  for (const [hash, { lines }] of figures.policies) {
    const own = all.filter((version) => version.hash === hash);
    if (lines.size > 0 && !own.some((version) => shown.has(version))) for (const version of own) shown.add(version);
  }
  return all.flatMap((version, at) => {
    if (!shown.has(version)) return [];
    const [text, before] = [texts.get(version.hash), all[at - 1]];
    return { ...version, text, previous: before && { hash: before.hash, hunks: diff(texts.get(before.hash), text) } };
  });
}

/** The listed versions keep their order, whatever the clock said. The others go in by the time of their first record. */
function timeline({ policies }: Figures, versions: ReportedVersion[]): ReportedVersion[] {
  const all = [...versions];
  for (const [hash, { first }] of policies) {
    const listed = all.find((version) => version.hash === hash);
    if (listed && (listed.after ?? 0) < first.seq) continue;
    const later = all.findIndex(({ time }) => time > first.time);
    all.splice(later === -1 ? all.length : later, 0, { hash, time: first.time, firstRecord: first.seq });
  }
  return all;
}

function diff(before?: string, after?: string): StructuredPatchHunk[] | undefined {
  if (before === undefined || after === undefined) return undefined;
  const ended = (text: string) => (text.endsWith('\n') ? text : `${text}\n`);
  const options = { context: 2, maxEditLength: MOST_CHANGED_LINES, stripTrailingCr: true };
  return structuredPatch('', '', ended(before), ended(after), '', '', options)?.hunks;
}
