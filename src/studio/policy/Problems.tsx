import { CircleAlert, TriangleAlert, WandSparkles } from 'lucide-react';
import { counted } from '../../core/call/wording';
import type { PlacedWarning } from '../../policy/warnings/warnings';
import { Button } from '../kit/Button';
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
    <section className={`policy-problems tone-${hasErrors ? 'bad' : 'warn'}`} aria-label="Problems">
      <h2 className="small muted">{counted(found.length, hasErrors ? 'error' : 'warning')}</h2>
      <ul>
        {found.map(({ from, to, line, message, help, fix, fixName }: PlacedWarning, index) => (
          <li key={index}>
            {hasErrors ? <CircleAlert aria-hidden /> : <TriangleAlert aria-hidden />}
            <p className="grow">
              <button type="button" className="link numeric" onClick={() => select({ from, to })}>
                Line {line}
              </button>{' '}
              <UserText>{message}</UserText> {help && <UserText className="muted">{help}</UserText>}
            </p>
            {fix && (
              <Button icon={WandSparkles} onClick={() => applyFix(fix)}>
                {nameOfFix(fix, fixName)}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
