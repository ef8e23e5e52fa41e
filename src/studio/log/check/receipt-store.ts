import { bytesIn } from '../../../core/journal/source';
import { checkReceipt, readReceiptFile, type ReceiptCheck } from '../../../core/signing/receipt';
import type { VerifierKey } from '../../../core/signing/keys';
import { createJob } from '../../kit/job';
import { givenKey, useKeyText } from './key-store';

export const receiptJob = createJob<{ check: ReceiptCheck; key?: VerifierKey } | { problem: string }>();

/** The receipt on show. It is checked again whenever the key changes. */
let shown: File | undefined;

export async function checkReceiptFile(file: File): Promise<void> {
  shown = file;
  await receiptJob.run(async () => {
    const receipt = await readReceiptFile(file.size, () => bytesIn(file));
    if ('problem' in receipt) return { problem: `${file.name} ${receipt.problem}` };
    const key = await givenKey();
    return { check: await checkReceipt(receipt, key ? [key] : []), key };
  });
}

export function forgetReceipt(): void {
  shown = undefined;
  receiptJob.reset();
}

useKeyText.subscribe(() => shown && void checkReceiptFile(shown));
