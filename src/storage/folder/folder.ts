import { SIGNED_FILE_NAMES, type SignedFileName } from '../../core/signing/signed-files';
import { CHAIN_FILE } from './chain-file';

export const JOURNAL_FOLDER = 'journal';
export const POLICIES_FOLDER = 'policies';

/**
 * How much of a policy or `chain.json` is read. It is past a policy's limit even with CRLF, so what is cut here is
 * found to be altered or too long, like any other bad text.
 */
export const MOST_TEXT_BYTES = 2 ** 21;

export const dayFileName = (day: string): string => `${day}.jsonl`;
export const policyFileName = (hash: string): string => `${hash}.policy`;

/** Undefined if it is not a day file's name. */
export function dayOfFile(name: string): string | undefined {
  return /^(\d{4}-\d\d-\d\d)\.jsonl$/i.exec(name)?.[1];
}

/** Undefined if it is not a policy file's name. */
function hashOfFile(name: string): string | undefined {
  return /^([0-9a-f]{64})\.policy$/i.exec(name)?.[1]?.toLowerCase();
}

/** What each day file holds. Order is always kept, so a chunk dated before its neighbour joins that one's day. */
export function byDay<Lines extends { day?: string }>(journal: Iterable<Lines>): Map<string, Lines[]> {
  const days = new Map<string, Lines[]>();
  let day = '';
  let held: Lines[] = [];
  for (const lines of journal) {
    if (lines.day !== undefined && lines.day > day) {
      if (day !== '') held = [];
      day = lines.day;
      days.set(day, held);
    }
    held.push(lines);
  }
  return days.size === 0 && held.length > 0 ? days.set('1970-01-01', held) : days;
}

/** The files of one journal, among all that were chosen. */
export interface Layout<File> {
  /** By file name, in the names' order. */
  lines: Map<string, File>;
  chain?: File;
  /** By hash. Absent when there is no `policies/` folder and no policy file. */
  policies?: Map<string, File>;
  signed?: Map<SignedFileName, File>;
}

export type Found<File> = { ok: true; layout: Layout<File> } | { ok: false; problem: string };

const LINES = /\.(jsonl|ndjson)$/i;

/**
 * Finds the journal among files with their paths, at any depth, and passes over whatever else is there.
 * A path may have backslashes, as Windows writes them in a zip. A folder's own path ends with a slash.
 */
export function findJournal<File>(files: Iterable<[path: string, file: File]>): Found<File> {
  const all = Array.from(files, ([path, file]) => {
    const steps = path.split(/[/\\]/);
    return { name: steps.pop() ?? '', folder: steps.map((step) => `${step}/`).join(''), file };
  }).filter(({ name, folder }) => !name.startsWith('._') && !folder.includes('__MACOSX/'));

  const foldersWith = (has: (name: string) => boolean) => [
    ...new Set(all.filter(({ name }) => has(name)).map(({ folder }) => folder)),
  ];
  const candidates = [
    foldersWith(isChainFile),
    foldersWith((name) => dayOfFile(name) !== undefined),
    foldersWith((name) => LINES.test(name)),
  ];
  const [home, other] = candidates.find((folders) => folders.length > 0) ?? [];
  if (home === undefined) {
    return {
      ok: false,
      problem: 'There is no .jsonl file here. Choose a journal’s zip, its folder or its .jsonl files.',
    };
  }
  if (other !== undefined) {
    return { ok: false, problem: `There are journals in both ${home || './'} and ${other || './'}. Choose one.` };
  }

  const layout: Layout<File> = { lines: new Map() };
  const taken = new Set<string>();
  for (const { name, folder, file } of all.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const inPolicies = folder.toLowerCase() === `${home}${POLICIES_FOLDER}/`.toLowerCase();
    if (folder !== home && !inPolicies) continue;
    const hash = hashOfFile(name);
    if (inPolicies || hash !== undefined) layout.policies ??= new Map();
    const signed = SIGNED_FILE_NAMES.find((each) => each === name.toLowerCase());
    if (hash === undefined && (inPolicies || !(isChainFile(name) || signed || LINES.test(name)))) continue;
    // A zip can hold a name twice, and two readers could then take different files.
    if (taken.has(name.toLowerCase())) return { ok: false, problem: `There are two files named ${name}. Choose one.` };
    taken.add(name.toLowerCase());
    if (hash !== undefined) layout.policies?.set(hash, file);
    else if (isChainFile(name)) layout.chain = file;
    else if (signed) (layout.signed ??= new Map()).set(signed, file);
    else layout.lines.set(name, file);
  }
  return { ok: true, layout };
}

function isChainFile(name: string): boolean {
  return name.toLowerCase() === CHAIN_FILE;
}
