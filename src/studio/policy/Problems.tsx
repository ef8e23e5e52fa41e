import { WandSparkles } from 'lucide-react';
import { counted } from '../../core/call/wording';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { UserText } from '../kit/UserText';
import { applyFix, nameOfFix, select } from './editor/editor';
import { useReview } from './review-store';

/** The editor's errors or, when it has none, its warnings. */
export function Problems() {
  const { errors, warnings } = useReview();
  const hasErrors = errors.length > 0;
  const found = hasErrors ? errors : warnings;
  if (found.length === 0) return null;
  return (
    <section className="policy-problems" aria-label="Problems">
      <h2 className="small muted">{counted(found.length, hasErrors ? 'error' : 'warning')}</h2>
      <ul>
        {found.map(({ from, to, line, message, help, fix }, index) => (
          <li key={index}>
            <Notice
              tone={hasErrors ? 'bad' : 'warn'}
              actions={
                fix && (
                  <Button icon={WandSparkles} onClick={() => applyFix(fix)}>
                    {nameOfFix(fix)}
                  </Button>
                )
              }
            >
              <button type="button" className="link numeric" onClick={() => select({ from, to })}>
                Line {line}
              </button>{' '}
              <UserText>{message}</UserText> {help && <UserText className="muted">{help}</UserText>}
            </Notice>
          </li>
        ))}
      </ul>
    </section>
  );
}
