import { createReadStream, existsSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Policy } from '../core/policy/policy';
import { formatDiagnostic } from '../core/syntax/diagnostic';
import { MOST_POLICY_BYTES } from '../core/syntax/read-policy';
import { parseWithAdvice } from '../policy/mistakes/advice';
import { decodeUtf8, NOT_UTF8 } from '../core/text/decode';
import { Exit, Misuse, warn } from './output';

/** A file's policy. If it has errors, they are printed, the exit code is set, and there is none. */
export async function readPolicyFile(file: string, advice: string): Promise<Policy | undefined> {
  if (!existsSync(file)) throw new Misuse(`There is no file ${file}. ${advice}`);
  if (statSync(file).isDirectory()) throw new Misuse(`${file} is a folder, not a file.`);
  const bytes = await buffer(createReadStream(file, { end: MOST_POLICY_BYTES }));
  if (bytes.length > MOST_POLICY_BYTES) throw new Misuse(`${file}: This policy is over the limit of 1 MB. Shorten it.`);
  const text = decodeUtf8(bytes);
  if (text === undefined) throw new Misuse(`${file} ${NOT_UTF8}`);
  const parsed = parseWithAdvice(text);
  if (parsed.ok) return parsed.policy;
  process.exitCode = Exit.misuse;
  warn(...parsed.diagnostics.map((diagnostic) => `error: ${file}: ${formatDiagnostic(diagnostic)}`));
  return undefined;
}
