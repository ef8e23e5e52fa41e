import { formatNumber } from '../../../core/call/wording';
import type { RunRow } from '../../../jobs/runs/run-list';
import { textOf } from '../../../policy/explain/preview';
import { Time } from '../../kit/Time';
import { UserText } from '../../kit/UserText';
import { formatLength, projectsOf, RunTitle } from './run-words';
import './run-table.css';

interface RunTableProps {
  label: string;
  rows: RunRow[];
  hrefOf: (run: string) => string;
  /** Older calls may still be added to the figures. */
  busy?: boolean;
  /** The run that was just left, whose row takes the focus. */
  cameFrom?: string;
}

function comeBack(link: HTMLElement | null): void {
  if (!document.activeElement?.closest('.filter-box')) link?.focus();
}

const countHeading = (title: string, width: number) => (
  <th className="run-count" style={{ width }}>
    {title}
  </th>
);

export function RunTable({ label, rows, hrefOf, busy, cameFrom }: RunTableProps) {
  const hasProjects = rows.some(({ projects }) => projects.size > 0);
  const hasTimes = rows.some(({ start, end }) => start <= end);
  return (
    <div className="run-table">
      <table aria-label={label} aria-busy={busy}>
        <thead>
          <tr>
            <th>Run</th>
            <th style={{ width: 112 }}>Agent</th>
            {hasProjects && <th style={{ width: 112 }}>Project</th>}
            {hasTimes && <th style={{ width: 140 }}>Started</th>}
            {hasTimes && countHeading('Lasted', 92)}
            {countHeading('Calls', 76)}
            {countHeading('Failures', 76)}
            {countHeading('Blocks', 128)}
            {countHeading('Questions', 124)}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const { run, agents, start, end, calls, counts } = row;
            return (
              <tr key={run}>
                <td className="run-title">
                  <a href={hrefOf(run)} ref={run === cameFrom ? comeBack : undefined}>
                    <RunTitle row={row} />
                  </a>
                </td>
                <td>
                  <UserText>{textOf([...agents].join(', '))}</UserText>
                </td>
                {hasProjects && <td>{row.projects.size > 0 && <UserText>{projectsOf(row)}</UserText>}</td>}
                {hasTimes && <td>{start <= end && <Time value={start} />}</td>}
                {hasTimes && <td className="run-count">{start < end && formatLength(end - start)}</td>}
                <Count of={calls} word={calls === 1 ? 'call' : 'calls'} />
                <Count of={counts.failed} word="failed" tone="bad" />
                <Count of={counts.blocked} would={counts.wouldBlock} word="blocked" verb="block" tone="bad" />
                <Count of={counts.asked} would={counts.wouldAsk} word="asked" verb="ask" tone="warn" />
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

interface CountProps {
  of: number;
  /** It follows the number where there is no room for headings. */
  word: string;
  /** Imported calls, which nothing stopped. */
  would?: number;
  verb?: string;
  tone?: 'bad' | 'warn';
}

function Count({ of, would = 0, word, verb, tone }: CountProps) {
  return (
    <td className={`run-count ${tone ? `tone-${tone}` : ''}`}>
      {of > 0 && <b data-word={word}>{formatNumber(of)}</b>}
      {would > 0 && (
        <span>
          {of > 0 && ', '}
          {formatNumber(would)} would {verb}
        </span>
      )}
    </td>
  );
}
