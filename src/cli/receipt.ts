import { readFileSync, statSync } from 'node:fs';
import { checkReceipt, readReceiptFile } from '../core/signing/receipt';
import { callFacts, receiptHeadline } from '../journal/evidence/receipt-words';
import { keyFrom } from './key';
import { Exit, Misuse, say } from './output';

export async function receipt(path: string, keyText: string | undefined): Promise<void> {
  const key = await keyFrom(keyText);
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw new Misuse(`There is no file ${path}.`);
  const read = await readReceiptFile(file.size, () => Promise.resolve(readFileSync(path)));
  process.exitCode = Exit.no;
  if ('problem' in read) return say([`The receipt is not genuine: ${path} ${read.problem}`]);
  const check = await checkReceipt(read, key ? [key] : []);
  if (check.kind === 'genuine') process.exitCode = Exit.ok;
  const facts = check.kind === 'not-genuine' ? [] : callFacts(check.record);
  await say([receiptHeadline(check, key), ...facts.map(([label, value]) => `  ${label}: ${value}`)]);
}
