import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted, formatNumber } from '../../../core/call/wording';
import type { JournalRecord } from '../../../core/journal/record';
import type { ChangedFile, Review } from '../../../journal/runs/review';
import { textOf } from '../../../policy/explain/preview';
import { personSentences, whyLine } from '../../../policy/explain/record-sentences';
import { Lines } from '../../agent/approval/CallView';
import { Badge } from '../../kit/Badge';
import { LinkButton } from '../../kit/Button';
import { PathText, UserText } from '../../kit/UserText';
import { CallLine } from './CallLine';
import { SentTotals } from './SentTotals';

const idOf = (title: string) => `run-${title.toLowerCase().replace(' ', '-')}`;

/** The page's parts with their sizes. A part with nothing in it is left out, so its 0 is said only here. */
export function Contents({ review }: { review?: Review }) {
  const sizes = review && {
    'Files changed': review.files.length + review.commands > 0 ? review.files.length : undefined,
    Failures: review.failures.length,
    Effects: [...review.effects.values()].flat().length,
    Totals: review.totals.length || undefined,
    Approvals: review.questions.length,
    Blocks: review.blocked.length,
  };
  const jump = (title: string) => () => {
    const part = document.getElementById(idOf(title));
    part?.scrollIntoView();
    part?.focus({ preventScroll: true });
  };
  return (
    <nav className="run-contents" aria-label="Parts of the run">
      {Object.entries(sizes ?? {}).map(
        ([title, size]) =>
          size !== undefined && (
            <button key={title} type="button" disabled={size === 0} onClick={jump(title)}>
              {title}{' '}
              <Badge tone={size > 0 && /Failures|Blocks/.test(title) ? 'bad' : 'neutral'}>{formatNumber(size)}</Badge>
            </button>
          ),
      )}
      <button type="button" onClick={jump('Story')}>
        Story
      </button>
    </nav>
  );
}

export function Part({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section id={idOf(title)} className="run-part" aria-label={title} tabIndex={-1}>
      <div className="run-part-head row">
        <h3 className="grow">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

interface SomeProps<Item> {
  items: Item[];
  first?: number;
  children: (item: Item) => ReactNode;
}

/** The first few of a list, and more on request. */
function Some<Item>({ items, first = 5, children }: SomeProps<Item>) {
  const [most, setMost] = useState(first);
  const shown = items.length <= most + 1 ? items : items.slice(0, most);
  return (
    <>
      <ul>
        {shown.map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      {shown.length < items.length && (
        <LinkButton className="story-more" onClick={() => setMost(most + 200)}>
          {formatNumber(items.length - most)} more
        </LinkButton>
      )}
    </>
  );
}

export function RunReview({ run, review }: { run: string; review: Review }) {
  const { files, commands, failures, effects, totals, questions, blocked } = review;
  const explained = (title: string, records: JournalRecord[], explain: (record: JournalRecord) => string) =>
    records.length > 0 && (
      <Part title={title}>
        <Some items={records}>
          {(record) => (
            <CallLine record={record}>
              <UserText>{explain(record)}</UserText>
            </CallLine>
          )}
        </Some>
      </Part>
    );
  return (
    <>
      {files.length + commands > 0 && <Files files={files} commands={commands} />}
      {failures.length > 0 && (
        <Part title="Failures">
          <Some items={failures}>
            {({ record, error, passedAt }) => (
              <CallLine record={record}>
                {(error !== '' || passedAt !== undefined) && (
                  <>
                    {passedAt !== undefined && <span className="run-added">Succeeded later, as #{passedAt}. </span>}
                    <UserText className="mono">{error}</UserText>
                  </>
                )}
              </CallLine>
            )}
          </Some>
        </Part>
      )}
      {effects.size > 0 && (
        <Part title="Effects">
          {Array.from(effects, ([effect, deeds]) => (
            <div key={effect}>
              {deeds[0]?.shown !== undefined && <h4 className="capital small">{effect}</h4>}
              <Some items={deeds}>
                {({ record, shown, request }) => (
                  <CallLine record={record} shown={shown}>
                    {request !== undefined && <UserText>{`After the user wrote “${textOf(request)}”`}</UserText>}
                  </CallLine>
                )}
              </Some>
            </div>
          ))}
        </Part>
      )}
      {totals.length > 0 && (
        <Part title="Totals">
          <SentTotals totals={totals} run={run} />
        </Part>
      )}
      {explained('Approvals', questions, ({ person }) =>
        person ? personSentences({ ...person, decision: undefined }).join(' ') : '',
      )}
      {explained('Blocks', blocked, whyLine)}
    </>
  );
}

function Files({ files, commands }: Pick<Review, 'files' | 'commands'>) {
  // Each press sets every file anew, whatever was opened by hand.
  const [presses, setPresses] = useState(0);
  const open = presses % 2 === 1;
  const toggle = (
    <LinkButton className="small" onClick={() => setPresses(presses + 1)}>
      {open ? 'Hide the diffs' : 'Show the diffs'}
    </LinkButton>
  );
  return (
    <Part title="Files changed" aside={files.length > 0 && toggle}>
      <Some items={files} first={10}>
        {(file) => <File key={`${presses} ${file.id}`} file={file} openAtFirst={open} />}
      </Some>
      {commands > 0 && (
        <p className="run-remark muted small">
          {files.length > 0 ? 'These are the files that its calls name.' : 'Its calls name none.'} A program can change
          others, and it ran {counted(commands, 'command')} that may have.
        </p>
      )}
    </Part>
  );
}

function File({ file: { path, changes, added, removed }, openAtFirst }: { file: ChangedFile; openAtFirst: boolean }) {
  const [open, setOpen] = useState(openAtFirst);
  const { how = 'changed' } = changes.at(-1) ?? {};
  const times =
    changes.length > 1 ? `${formatNumber(changes.length)} changes` : how === 'written' ? 'written whole' : how;
  return (
    <>
      <button type="button" className="run-fold bar run-file" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight aria-hidden />
        <PathText>{path}</PathText>{' '}
        {changes.every(({ isSure }) => !isSure) && (
          <Badge tone="warn" title="The call failed, or its outcome is unknown">
            maybe
          </Badge>
        )}{' '}
        <span className="small muted">{how === 'removed' ? how : times}</span>{' '}
        {added > 0 && <span className="run-added small numeric">+{formatNumber(added)}</span>}{' '}
        {removed > 0 && <span className="run-removed small numeric">−{formatNumber(removed)}</span>}
      </button>
      {open && (
        <div className="run-changes">
          <Some items={changes} first={10}>
            {({ record, diffs, isCut }) => (
              <>
                <CallLine record={record}>{isCut && 'The record keeps only the start of this call.'}</CallLine>
                {diffs.map((lines, index) => (
                  <div key={index} className="run-diff">
                    <Lines lines={lines} />
                  </div>
                ))}
              </>
            )}
          </Some>
        </div>
      )}
    </>
  );
}
