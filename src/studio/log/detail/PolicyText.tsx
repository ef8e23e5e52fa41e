import { useEffect, useRef, useState } from 'react';
import { counted } from '../../../core/call/wording';
import { columnTerm } from '../../../journal/search/edit';
import { policyLabel } from '../../../journal/search/fields';
import { type JournalRecord, lastDecision } from '../../../core/journal/record';
import { LinkButton } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { LongText, UserText } from '../../kit/UserText';
import { usePolicy } from '../../policy-store';
import { hrefToMatches } from '../links';
import { textOf } from '../../../policy/explain/preview';
import { decidingLines, type FoundPolicy } from './policy-lines';

const MORE_LINES = 200;
/** So few lines are always shown whole. */
const SHORT_POLICY = 10;

export interface RecordAndPolicy {
  record: JournalRecord;
  /** Absent while it is being read. */
  policy?: FoundPolicy;
}

/** The version that decided a record, whole. */
export function PolicyText({ record, policy }: RecordAndPolicy) {
  const inForce = usePolicy((state) => state.inForce?.hash === record.policy.hash);
  return (
    <>
      <p>
        <PolicyLink record={record} /> decided this call.{' '}
        {inForce ? 'It is the version in force now.' : 'Another version is in force now.'}
      </p>
      <PolicyListing record={record} policy={policy} around={MORE_LINES} />
    </>
  );
}

export function PolicyLink({ record: { policy } }: { record: JournalRecord }) {
  const label = policyLabel({ name: textOf(policy.name), hash: policy.hash });
  return (
    <a href={hrefToMatches(columnTerm('policy', policyLabel(policy)))} title="List the calls that this version decided">
      <UserText>{label}</UserText>
    </a>
  );
}

/** The deciding line, marked, with up to `around` lines on each side and the rest on request. */
export function PolicyListing({ record, policy, around }: RecordAndPolicy & { around: number }) {
  const [reach, setReach] = useState({ before: around, after: around });
  const listing = useRef<HTMLDivElement>(null);
  const whole = around === MORE_LINES;
  useEffect(() => {
    if (whole) listing.current?.querySelector('mark.first')?.scrollIntoView({ block: 'nearest' });
  }, [whole, policy]);

  if (!policy) return null;
  const { text, lines, intact } = policy;
  if (text === undefined) {
    return (
      <Notice tone="warn">
        This journal does not hold the policy’s text. A journal’s folder or zip has it; its lines alone do not.
      </Notice>
    );
  }
  const first = decidingLines(lines, record.decision);
  const marked = new Map([
    ...decidingLines(lines, lastDecision(record)).map((number) => [number, 'second'] as const),
    ...first.map((number) => [number, 'first'] as const),
  ]);
  const short = lines.length <= SHORT_POLICY;
  const from = short ? 0 : Math.max(0, (first[0] ?? 1) - 1 - reach.before);
  const to = short ? lines.length : Math.min(lines.length, (first.slice(0, MORE_LINES).at(-1) ?? 1) + reach.after);
  const reachFurther = (side: keyof typeof reach) => setReach({ ...reach, [side]: reach[side] + MORE_LINES });
  const more = (count: number, side: 'before' | 'after') =>
    count > 0 && (
      <LinkButton className="small" onClick={() => reachFurther(side)}>
        {counted(count, 'line')} {side}
      </LinkButton>
    );

  return (
    <>
      {!intact && (
        <Notice tone="bad">
          This text does not match its hash, so it is not the one that decided. Check the chain.
        </Notice>
      )}
      <div ref={listing} className="policy-listing">
        {more(from, 'before')}
        {lines.slice(from, to).map((line, index) => {
          const number = from + index + 1;
          const shown = <LongText>{line}</LongText>;
          return (
            <div key={number} data-line={number} className={`mono ${/^\s*#/.test(line) ? 'muted' : ''}`}>
              {marked.has(number) ? (
                <mark className={marked.get(number)} title="The line that decided">
                  {shown}
                </mark>
              ) : (
                shown
              )}
            </div>
          );
        })}
        {more(lines.length - to, 'after')}
      </div>
      {record.decision.by === 'default' && first.length === 0 && (
        <p className="muted small">It has no default line, so a call that no rule applies to is blocked.</p>
      )}
    </>
  );
}
