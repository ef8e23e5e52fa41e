import { formatBytes } from '../../core/call/wording';
import { MOST_POLICY_BYTES } from '../../core/syntax/read-policy';
import { decodeUtf8, NOT_UTF8 } from '../../core/text/decode';

export type PolicyFile = { ok: true; name: string; text: string } | { ok: false; problem: string };

/** A file's text without a byte-order mark and with plain line breaks, or why it cannot be a policy. */
export async function readPolicyFile(file: File): Promise<PolicyFile> {
  const { name, size } = file;
  const refused = (why: string): PolicyFile => ({ ok: false, problem: `${name} was not opened. ${why}` });
  if (size > MOST_POLICY_BYTES) return refused(`It is ${formatBytes(size)}, and a policy may be 1 MB at most.`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return refused('It could not be read. Choose it again.');
  const text = decodeUtf8(new Uint8Array(bytes));
  if (text === undefined) return refused(`It ${NOT_UTF8}`);
  if (text.trim() === '') return refused('It is empty. Choose a file that holds a policy.');
  return { ok: true, name, text: text.replace(/\r\n?/g, '\n') };
}
