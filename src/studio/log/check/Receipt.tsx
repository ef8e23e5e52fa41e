import { KeyRound, ReceiptText, X } from 'lucide-react';
import { Fragment } from 'react';
import { callFacts, receiptHeadline } from '../../../journal/evidence/receipt-words';
import { Button, FileButton, IconButton } from '../../kit/Button';
import { Status } from '../../kit/Notice';
import { LongText, UserText } from '../../kit/UserText';
import { reportProblem } from '../../shell/problems';
import { checkShownJournal } from './check-store';
import { copyOwnKey } from './copy-store';
import { useKeyText } from './key-store';
import { checkReceiptFile, forgetReceipt, receiptJob } from './receipt-store';

const TONES = { genuine: 'good', unconfirmed: 'warn', unchecked: 'warn', 'not-genuine': 'bad' } as const;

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

export function KeyControls() {
  // The key is then for the receipt, which is checked again as it is typed.
  const showsReceipt = receiptJob.useState().stage !== 'idle';
  return (
    <>
      <input
        className="input checkpoint-input"
        aria-label="Verifier key"
        placeholder="Paste a verifier key, then Enter"
        title="Paste the key that you got from the journal's keeper. A receipt or a journal must then be signed by it."
        autoComplete="off"
        spellCheck={false}
        value={useKeyText()}
        onChange={({ currentTarget }) => useKeyText.setState(currentTarget.value, true)}
        onKeyDown={({ key }) => key === 'Enter' && !showsReceipt && void checkShownJournal()}
      />
      <Button
        icon={KeyRound}
        title="The verifier key of this studio, for those who check what it signs"
        onClick={() => void copyOwnKey().catch(reportProblem)}
      >
        Copy my key
      </Button>
    </>
  );
}

export function ReceiptStatus() {
  const job = receiptJob.useState();
  const result = job.stage === 'done' ? job.result : undefined;
  const checked = result && 'check' in result ? result : undefined;
  return (
    <Status
      name="Receipt check"
      tone={checked ? TONES[checked.check.kind] : 'bad'}
      actions={<IconButton label="Dismiss this receipt" icon={X} onClick={forgetReceipt} />}
    >
      {job.stage === 'failed' ? (
        `The receipt was not checked. ${job.message}`
      ) : checked ? (
        <>
          <strong>{receiptHeadline(checked.check, checked.key)}</strong>{' '}
          {checked.check.kind !== 'not-genuine' && (
            <dl className="receipt-facts">
              {callFacts(checked.check.record).map(([label, value]) => (
                <Fragment key={label}>
                  <dt className="muted">{label} </dt>
                  <dd>
                    <LongText>{value}</LongText>{' '}
                  </dd>
                </Fragment>
              ))}
            </dl>
          )}
        </>
      ) : (
        result && 'problem' in result && <UserText>{`The receipt is not genuine: ${result.problem}`}</UserText>
      )}
    </Status>
  );
}
