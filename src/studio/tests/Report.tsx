import { formatNumber } from '../../core/call/wording';
import { type Kind, KINDS } from '../../policy/replay/report';
import { REREAD, timelessSentence } from '../../policy/replay/sentences';
import { Notice } from '../kit/Notice';
import { draftText, usePolicy } from '../policy-store';
import { ChangeTable } from './ChangeTable';
import { CountButton, OpenedCount } from './CountButton';
import { GroupOfCalls } from './GroupOfCalls';
import { Paged } from './Paged';
import type { Shown } from './replay-store';
import { RuleCounts } from './RuleCounts';

const SECTIONS: Record<Kind, { title: string; about: string }> = {
  changed: { title: 'Would change', about: 'By the rule responsible, with newly allowed calls first.' },
  approval: {
    title: 'Approvals that would now be blocked',
    about: 'An approved call is decided again before it is sent, and this policy blocks these then.',
  },
  'approval-sent': {
    title: 'Blocked approvals that would now be sent',
    about: 'These were blocked after a person approved them, and this policy lets them through.',
  },
  undetermined: {
    title: 'Cannot be told',
    about: 'The journal does not hold what the answer depends on, and replay never guesses.',
  },
  'approval-undetermined': {
    title: 'Approvals that cannot be told',
    about: "Whether this policy blocks the approver's arguments depends on what the journal does not hold.",
  },
  'other-rule': { title: 'Same decision by another rule', about: 'These do not count as changes.' },
  reread: { title: 'Set apart', about: `These do not count as changes: ${REREAD}` },
};

export function Report(shown: Shown) {
  const { report } = shown;
  const inEditor = usePolicy(draftText) === report.policy.text;
  const numbered = [...report.groups.entries()];
  return (
    <>
      {report.timeless > 0 && (
        <Notice
          tone="warn"
          actions={
            <CountButton name="timeless" total={report.timeless} title="Calls with no time">
              Show them
            </CountButton>
          }
        >
          {timelessSentence(report)}
        </Notice>
      )}
      <div className="replay-overview">
        <ChangeTable table={report.table} baseline={report.baseline} />
        <RuleCounts report={report} inEditor={inEditor} />
      </div>
      <OpenedCount shown={shown} />
      {KINDS.filter((kind) => report.counts[kind] > 0).map((kind) => (
        <section key={kind} className="replay-section" aria-label={SECTIONS[kind].title}>
          <h3>
            {SECTIONS[kind].title} <span className="muted numeric">{formatNumber(report.counts[kind])}</span>
          </h3>
          <p className="muted small">{SECTIONS[kind].about}</p>
          <Paged items={numbered.filter(([, group]) => group.kind === kind)} first={20} className="replay-groups">
            {([number, group], index) => (
              <GroupOfCalls
                shown={shown}
                number={number}
                group={group}
                startsOpen={index === 0 && kind !== 'other-rule'}
              />
            )}
          </Paged>
        </section>
      ))}
    </>
  );
}
