import { ReceiptText } from 'lucide-react';
import type { ReactNode } from 'react';
import { bytesIn } from '../../../core/journal/source';
import { checkReceipt, readReceiptFile } from '../../../core/signing/receipt';
import { callFacts, receiptHeadline } from '../../../journal/evidence/receipt-words';
import type { Tone } from '../../kit/Badge';
import { FileButton } from '../../kit/Button';
import { Facts } from '../../kit/Facts';
import { createJob } from '../../kit/job';
import { Status } from '../../kit/Notice';
import { UserText } from '../../kit/UserText';
import { givenKey, useGiven } from './check-store';

const TONES = { genuine: 'good', unconfirmed: 'warn', unchecked: 'warn', 'not-genuine': 'bad' } as const;

export const receiptJob = createJob<{ tone: Tone; says: ReactNode }>();

/** The receipt on show. It is checked again whenever the key changes. */
let shown: File | undefined;

function checkReceiptFile(file: File): void {
  shown = file;
  void receiptJob.run(async () => {
    const receipt = await readReceiptFile(file.size, () => bytesIn(file));
    if ('problem' in receipt) {
      return {
        tone: 'bad',
        says: <UserText>{`The receipt is not genuine: ${file.name} ${receipt.problem}`}</UserText>,
      };
    }
    const key = await givenKey();
    const check = await checkReceipt(receipt, key ? [key] : []);
    const says = (
      <>
        <strong>{receiptHeadline(check, key)}</strong>{' '}
        {check.kind !== 'not-genuine' && <Facts className="receipt-facts" facts={callFacts(check.record)} />}
      </>
    );
    return { tone: TONES[check.kind], says };
  });
}

function forgetReceipt(): void {
  shown = undefined;
  receiptJob.reset();
}

useGiven.subscribe(({ key }, before) => key !== before.key && shown && checkReceiptFile(shown));

export function ReceiptButton() {
  return (
    <FileButton
      icon={ReceiptText}
      title="A .tlog-proof file. It needs no journal."
      onFiles={([file]) => file && checkReceiptFile(file)}
    >
      Check a receipt
    </FileButton>
  );
}

export function ReceiptStatus() {
  const { result, message } = receiptJob.useState();
  return (
    <Status
      name="Receipt check"
      tone={result?.tone ?? 'bad'}
      onDismiss={forgetReceipt}
      dismissLabel="Dismiss this receipt"
    >
      {message === undefined ? result?.says : `The receipt was not checked. ${message}`}
    </Status>
  );
}
