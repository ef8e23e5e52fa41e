import { ReceiptText } from 'lucide-react';
import { useState } from 'react';
import { receiptOf, signedSnapshot } from '../../../jobs/sign';
import { useJournal } from '../../journal-store';
import { Button } from '../../kit/Button';
import { createJob } from '../../kit/job';
import { Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { saveFile } from '../../kit/save-file';

const making = createJob();

export function DownloadReceipt({ seq }: { seq: number }) {
  const state = making.useState();
  const [asked, setAsked] = useState<number>();
  const download = () => {
    setAsked(seq);
    void making.run(async (control) => {
      const snapshot = await signedSnapshot(useJournal.getState().source, control, { forReceipt: true });
      const receipt = await receiptOf(snapshot, seq, control);
      control.signal.throwIfAborted();
      saveFile(new Blob([receipt]), `okay-guard-receipt-${seq}.tlog-proof`);
    });
  };
  return (
    <>
      <div className="row">
        <Button icon={ReceiptText} onClick={download}>
          Download a receipt
        </Button>
        <p className="muted small grow receipt-caution">
          It gives away this whole record, with the rules tried and what they read, such as a day’s total and its limit,
          and how many records there are. It holds no other record.
        </p>
      </div>
      {asked === seq && state.stage === 'running' && state.total > 1 && (
        <Progress label="Preparing the receipt" {...state} onCancel={making.cancel} />
      )}
      <Status name="Receipt download" tone="bad">
        {asked === seq && state.stage === 'failed' && `No receipt was made. ${state.message}`}
      </Status>
    </>
  );
}
