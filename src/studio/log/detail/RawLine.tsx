import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../kit/Button';
import { LongText } from '../../kit/UserText';
import { reportProblem } from '../../shell/problems';

export function RawLine({ line }: { line: string }) {
  const [copied, setCopied] = useState(false);
  const copy = () => void navigator.clipboard.writeText(line).then(() => setCopied(true), reportProblem);
  return (
    <>
      <div className="row">
        <p className="muted grow">The line as it is stored and downloaded.</p>
        <Button icon={copied ? Check : Copy} onClick={copy}>
          {copied ? 'Copied' : 'Copy the line'}
        </Button>
      </div>
      <pre className="raw-line">
        <LongText limit={10_000}>{line}</LongText>
      </pre>
    </>
  );
}
