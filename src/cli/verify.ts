import { ChainCheck } from '../journal/check/chain-check';
import type { Checkpoint } from '../core/journal/chain';
import { beginCheck, type Given } from '../journal/evidence/signed-check';
import { compareRoot, needsRoot } from '../journal/evidence/signed-root';
import type { Conclusion } from '../journal/findings/blame';
import type { Finding } from '../journal/findings/result';
import { coverage, findingLine, headline, passes, signatureSentence } from '../journal/findings/sentences';
import { NotAJournal } from '../storage/folder/read-folder';
import { chunksOf, type Folder } from './folder';
import { keyFrom } from './key';
import { nodeHashBytes } from './node-digest';
import { Exit, Misuse, say, warn } from './output';
import { checkFiles } from './scan-files';

export async function checkFolder(
  folder: Folder,
  checkpoint?: Checkpoint,
  given?: Pick<Given, 'key'>,
): Promise<Conclusion> {
  const origins = folder.files.map(({ name }) => ({ file: name }));
  const signed = await beginCheck(folder, origins, { ...given, checkpoint });
  const { evidence } = signed;
  const check = new ChainCheck(evidence);
  await checkFiles(folder.files, evidence, (chunk, origin) => check.add(chunk, origin));
  const chain = check.conclude();
  const { result, added } = signed.conclude(chain.result, check.found);
  if (needsRoot(result)) {
    const rooted = await compareRoot(result, folder.signed, chunksOf(folder.files), nodeHashBytes);
    return {
      result: rooted,
      *everyFinding() {
        yield* rooted.findings;
      },
    };
  }
  return {
    result,
    *everyFinding() {
      yield* chain.everyFinding();
      yield* added;
    },
  };
}

export async function verify(folder: Folder, checkpoint?: Checkpoint, keyText?: string): Promise<void> {
  const key = await keyFrom(keyText);
  process.exitCode = Exit.no;
  if (folder.newer && folder.chainProblem !== undefined) return say([folder.chainProblem]);

  const conclusion = await checkFolder(folder, checkpoint, { key }).catch((error: unknown) => {
    if (error instanceof NotAJournal) return error;
    throw error;
  });
  if (conclusion instanceof NotAJournal) {
    warn(`error: ${conclusion.message}`);
    return;
  }
  const { result, everyFinding } = conclusion;
  if (!folder.chain && result.records + result.total === 0) {
    throw new Misuse(`There is no journal in ${folder.path}: no chain.json and no record.`);
  }
  if (passes(result)) process.exitCode = Exit.ok;
  await say([headline(result)]);
  await say(indented(everyFinding()));
  await say([signatureSentence(result) ?? [], coverage(result)].flat());
}

function* indented(findings: Iterable<Finding>): Generator<string> {
  for (const finding of findings) yield `  ${findingLine(finding)}`;
}
