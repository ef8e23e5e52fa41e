import { ReceiptText } from 'lucide-react';
import { bytesIn } from '../../../core/journal/source';
import type { VerifierKey } from '../../../core/signing/keys';
import { checkReceipt, readReceiptFile, type ReceiptCheck } from '../../../core/signing/receipt';
import { callFacts, receiptHeadline } from '../../../journal/evidence/receipt-words';
import { FileButton } from '../../kit/Button';
import { Facts } from '../../kit/Facts';
import { createJob } from '../../kit/job';
import { Status } from '../../kit/Notice';
import { UserText } from '../../kit/UserText';
import { givenKey, useGiven } from './check-store';

const TONES = { genuine: 'good', unconfirmed: 'warn', unchecked: 'warn', 'not-genuine': 'bad' } as const;

export const receiptJob = createJob<{ check: ReceiptCheck; key?: VerifierKey } | { problem: string }>();

/** The receipt on show. It is checked again whenever the key changes. */
let shown: File | undefined;

async function checkReceiptFile(file: File): Promise<void> {
  shown = file;
  await receiptJob.run(async () => {
    const receipt = await readReceiptFile(file.size, () => bytesIn(file));
    if ('problem' in receipt) return { problem: `${file.name} ${receipt.problem}` };
    const key = await givenKey();
    return { check: await checkReceipt(receipt, key ? [key] : []), key };
  });
}

function forgetReceipt(): void {
  shown = undefined;
  receiptJob.reset();
}

useGiven.subscribe(({ key }, before) => key !== before.key && shown && void checkReceiptFile(shown));

export function ReceiptButton() {
  return (
    <FileButton
      icon={ReceiptText}
      title="A .tlog-proof file. It needs no journal."
      onFiles={([file]) => file && void checkReceiptFile(file)}
    >
      Check a receipt
    </FileButton>
  );
}

export function ReceiptStatus() {
  const { result, message } = receiptJob.useState();
  const checked = result && 'check' in result ? result : undefined;
  return (
    <Status
      name="Receipt check"
      tone={checked ? TONES[checked.check.kind] : 'bad'}
      onDismiss={forgetReceipt}
      dismissLabel="Dismiss this receipt"
    >
      {message !== undefined ? (
        `The receipt was not checked. ${message}`
      ) : checked ? (
        <>
          <strong>{receiptHeadline(checked.check, checked.key)}</strong>{' '}
          {checked.check.kind !== 'not-genuine' && (
            <Facts className="receipt-facts" facts={callFacts(checked.check.record)} />
          )}
        </>
      ) : (
        result && 'problem' in result && <UserText>{`The receipt is not genuine: ${result.problem}`}</UserText>
      )}
    </Status>
  );
}
