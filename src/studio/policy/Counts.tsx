import { useEffect, useState } from 'react';
import { counted } from '../../core/call/wording';
import { DEFAULT_LINE } from '../../policy/replay/report';
import { useJournal } from '../journal-store';
import { LongText, UserText } from '../kit/UserText';
import { Paged } from '../tests/Paged';
import { coverageSentence, ruleSentence } from './count-sentences';
import { shownCounts, useCounts } from './counts-store';
import { useCursor } from './editor/editor';

/** A screen reader is told once the typing and the counts have rested for this long. */
const SPEAK_AFTER_MS = 1000;

function Coverage() {
  const coverage = useCounts(coverageSentence);
  const opened = useJournal((journal) => journal.opened);
  return (
    <p>
      <UserText>{opened === undefined ? coverage : `Opened journal ${opened}. ${coverage}`}</UserText>
    </p>
  );
}

/** Under the editor: what the counts cover, and those of the rule at the cursor or else of an unwritten default. */
export function CountsBar() {
  const counts = useCounts(shownCounts);
  const hasCalls = useCounts((state) => state.hasCalls);
  const cursor = useCursor(({ line }) => line);
  const rule = [cursor, DEFAULT_LINE].map((at) => counts?.rules.find(({ line }) => line === at)).find(Boolean);

  // Records that arrive meanwhile are not announced: with an agent at work, it would never stop talking.
  const isWhole = useCounts(({ counting }) => counting.stage === 'counted' && counting.isWhole);
  const isCounted = counts !== undefined;
  const [spoken, setSpoken] = useState('');
  useEffect(() => {
    const speak = () => {
      const now = useCounts.getState();
      const here = shownCounts(now)?.rules.find(({ line }) => line === cursor);
      if (here) setSpoken(`${ruleSentence(here)} ${coverageSentence(now)}`);
    };
    const timer = setTimeout(speak, SPEAK_AFTER_MS);
    return () => {
      clearTimeout(timer);
      setSpoken('');
    };
  }, [cursor, isCounted, isWhole]);

  return (
    <section className={`counts-bar small muted numeric${hasCalls ? ' with-calls' : ''}`} aria-label="Calls counted">
      <Coverage />
      <p>{rule && ruleSentence(rule)}</p>
      <span className="visually-hidden" aria-live="polite">
        {spoken}
      </span>
    </section>
  );
}

/** Every rule's counts, in words and in full. */
export function CountsList() {
  const counts = useCounts(shownCounts);
  return (
    <div className="stack counts-list">
      <Coverage />
      {counts && (
        <Paged items={counts.rules} first={100} className="tight">
          {(rule) => (
            <>
              {rule.line !== DEFAULT_LINE && (
                <code>
                  <LongText limit={160}>{rule.text}</LongText>
                </code>
              )}
              <p className="muted numeric">{ruleSentence(rule)}</p>
            </>
          )}
        </Paged>
      )}
      {counts && counts.byGuard > 0 && (
        <p>Blocked before any rule, as they could not be read or no tab answered: {counted(counts.byGuard, 'call')}.</p>
      )}
    </div>
  );
}
