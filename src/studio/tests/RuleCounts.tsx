import { counted, formatNumber } from '../../core/call/wording';
import { DEFAULT_LINE, unusedRules, isUnused, type ReplayReport, type RuleCount } from '../../policy/replay/report';
import { LongText } from '../kit/UserText';
import { CountButton } from './CountedCalls';
import { LineLink } from './LineLink';
import { Paged } from './Paged';

interface RuleCountsProps {
  report: ReplayReport;
  /** Whether the editor holds the text that was replayed. */
  inEditor: boolean;
}

const UNREAD = 'Blocked before any rule, as they could not be read or no tab answered';

export function RuleCounts({ report, inEditor }: RuleCountsProps) {
  const { calls, rules, byDefault, byGuard } = report;
  const idle = unusedRules(report);
  const untold = report.groups.filter(
    ({ kind, responsible }) => kind === 'undetermined' && responsible.policy === 'new',
  );
  const firstUntold = Math.min(...untold.map(({ responsible }) => responsible.rule?.line ?? Infinity));
  const share = (count: number) => (
    <span className="share" aria-hidden style={{ backgroundSize: `${Math.ceil((100 * count) / calls)}%` }} />
  );

  const row = (rule: RuleCount) => {
    const { line, text, decided, undetermined, approvals } = rule;
    const who = line === DEFAULT_LINE ? 'the default' : `line ${line}`;
    return (
      <div className="baseline rule-count">
        {line === DEFAULT_LINE ? (
          <span className="grow">{text}</span>
        ) : (
          <>
            <LineLink line={line} inEditor={inEditor} />{' '}
            <code className="grow">
              <LongText limit={160}>{text}</LongText>
            </code>
          </>
        )}{' '}
        {undetermined > 0 && (
          <CountButton name={`doubt ${line}`} total={undetermined} title={`May have been decided by ${who}`}>
            {formatNumber(undetermined)} in doubt
          </CountButton>
        )}{' '}
        {approvals > 0 && (
          <CountButton name={`approvals ${line}`} total={approvals} title={`Decided by ${who} after an approval`}>
            {counted(approvals, 'approval')}
          </CountButton>
        )}{' '}
        {!isUnused(rule) && (
          <>
            <CountButton name={`decided ${line}`} total={decided} title={`Decided by ${who}`} />
            {share(decided)}
          </>
        )}
      </div>
    );
  };
  return (
    <div className="stack">
      <section aria-label="Calls decided by each rule">
        <h3>Calls decided by each rule</h3>
        <Paged items={rules.filter((rule) => !isUnused(rule))} first={12} className="tight">
          {row}
        </Paged>
        {!isUnused(byDefault) && row({ ...byDefault, text: 'The default' })}
        {byGuard > 0 && (
          <div className="baseline rule-count">
            <span className="grow">{UNREAD}</span> <CountButton name="unread" total={byGuard} title={UNREAD} />
            {share(byGuard)}
          </div>
        )}
      </section>
      {idle.length > 0 && (
        <section aria-label="Rules that never decided">
          <h3>{counted(idle.length, 'rule')} never decided</h3>
          {idle.some(({ line }) => line > firstUntold) && (
            <p className="small muted">
              A call that cannot be told at line {firstUntold} or later might still reach a rule below that line.
            </p>
          )}
          <Paged items={idle} first={5} className="tight">
            {row}
          </Paged>
        </section>
      )}
    </div>
  );
}
