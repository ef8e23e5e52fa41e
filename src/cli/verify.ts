import type { Checkpoint } from '../core/journal/chain';
import { type Reader, type Trust, verifyJournal } from '../core/journal/verify-journal';
import { growTree } from '../core/signing/journal-tree';
import { ChainCheck, readingOf } from '../journal/check/chain-check';
import type { CheckResult, Finding } from '../journal/findings/result';
import { coverage, findingLine, headline, signatureSentence } from '../journal/findings/sentences';
import { NotAJournal } from '../storage/folder/read-folder';
import type { Folder } from './folder';
import { keyFrom } from './key';
import { nodeHashBytes } from './node-digest';
import { Exit, Misuse, say, warn } from './output';
import { checkFiles } from './scan-files';

/** A result holds the first thousand findings, and `everyFinding` makes them all. */
type FilesResult = CheckResult & { everyFinding: () => Iterable<Finding> };

const filesReader: Reader<Folder, FilesResult> = {
  growTree: (tree, hashes) => growTree(tree, hashes, nodeHashBytes),
  async check({ files }, evidence, each) {
    const check = new ChainCheck(evidence);
    await checkFiles(files, evidence, (chunk, origin) => {
      check.add(chunk, origin);
      return each(chunk);
    });
    const ofLines = check.conclude();
    const reading = readingOf(ofLines);
    return {
      ...reading,
      explain(verification) {
        const result = reading.explain(verification);
        return { ...result, everyFinding: ofLines.result.total > 0 ? ofLines.everyFinding : () => result.findings };
      },
    };
  },
};

export function verifyFolder(folder: Folder, trust: Trust = {}) {
  const snapshot = { ...folder, chunks: folder.files.map(({ name }) => ({ file: name })) };
  return verifyJournal<typeof snapshot, FilesResult>(snapshot, trust, filesReader);
}

export async function verify(folder: Folder, checkpoint?: Checkpoint, keyText?: string): Promise<void> {
  const key = await keyFrom(keyText);
  process.exitCode = Exit.no;
  if (folder.newer && folder.chainProblem !== undefined) return say([folder.chainProblem]);

  const verification = await verifyFolder(folder, { checkpoint, key }).catch((error: unknown) => {
    if (error instanceof NotAJournal) return error;
    throw error;
  });
  if (verification instanceof NotAJournal) {
    warn(`error: ${verification.message}`);
    return;
  }
  const result = verification.explanation;
  if (!folder.chain && result.records + result.total === 0) {
    throw new Misuse(`There is no journal in ${folder.path}: no chain.json and no record.`);
  }
  if (verification.passed) process.exitCode = Exit.ok;
  await say([headline(result)]);
  await say(indented(result.everyFinding()));
  await say([signatureSentence(result) ?? [], coverage(result)].flat());
}

function* indented(findings: Iterable<Finding>): Generator<string> {
  for (const finding of findings) yield `  ${findingLine(finding)}`;
}
