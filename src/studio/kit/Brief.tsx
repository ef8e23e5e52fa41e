import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './Button';
import './brief.css';

/** A result, with as much of its small print as fits on the line, and the rest on request. */
export function Brief({ smallPrint, children }: { smallPrint?: string; children: ReactNode }) {
  const [whole, setWhole] = useState(false);
  return (
    <div className="brief row">
      <p>{children} </p>
      {smallPrint && (
        <div className="small-print">
          <p className={`muted small ${whole ? '' : 'truncate'}`}>{smallPrint} </p>
          <IconButton
            label="Show all of this"
            icon={whole ? ChevronUp : ChevronDown}
            aria-expanded={whole}
            onClick={() => setWhole(!whole)}
          />
        </div>
      )}
    </div>
  );
}
