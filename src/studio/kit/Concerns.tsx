import { Ban, Hand } from 'lucide-react';
import type { Decision } from '../../core/call/decision';
import { concernWords } from '../../policy/explain/concern-words';
import { LongText } from './UserText';
import './tone.css';
import './concerns.css';

/** Everything that a person is asked about in a call, a line each. */
export function Concerns({ decision }: { decision: Decision }) {
  return (
    <ul className="concerns" aria-label="Why it is held">
      {concernWords(decision).map(({ what, more, blocks }, index) => (
        <li key={index} className={`with-icon tone-${blocks ? 'bad' : 'warn'}`}>
          {blocks ? <Ban aria-hidden /> : <Hand aria-hidden />}
          <p>
            <strong>
              <LongText>{what}</LongText>
            </strong>{' '}
            {more !== undefined && (
              <span className="muted">
                <LongText limit={300}>{more}</LongText>
              </span>
            )}
          </p>
        </li>
      ))}
    </ul>
  );
}
