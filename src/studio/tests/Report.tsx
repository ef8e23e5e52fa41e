import { ArrowRight, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { type Effect, EFFECTS } from '../../core/call/decision';
import { counted, formatNumber } from '../../core/call/wording';
import { type Group, type Kind, KINDS, type ReplayReport } from '../../policy/replay/report';
import { REREAD, responsibleText, timelessSentence, undeterminedSentence } from '../../policy/replay/sentences';
import { Badge, EffectBadge, VerdictBadge } from '../kit/Badge';
import { Notice } from '../kit/Notice';
import { UserText } from '../kit/UserText';
import { draftText, usePolicy } from '../policy-store';
import { CountButton, CountedCalls, OpenedCount } from './CountedCalls';
import { type Shown } from './replay-store';
import { Paged } from './Paged';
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
      <div className="row replay-overview">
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

/** Newly allowed calls are in the first column. */
function ChangeTable({ table, baseline }: Pick<ReplayReport, 'table' | 'baseline'>) {
  const look = (from: Effect, to: Effect) => (from === to || table[from][to] === 0 ? 'muted' : 'changed');
  return (
    <table className="change-table numeric">
      <caption>
        {baseline ? 'The saved policy’s and the replayed decisions' : 'Recorded and replayed decisions'}
      </caption>
      <thead>
        <tr>
          <td />
          {EFFECTS.map((to) => (
            <th key={to} scope="col">
              to <EffectBadge effect={to} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {EFFECTS.map((from) => (
          <tr key={from}>
            <th scope="row">
              from <EffectBadge effect={from} />
            </th>
            {EFFECTS.map((to) => (
              <td key={to} className={look(from, to)}>
                <CountButton name={`${from} to ${to}`} total={table[from][to]} title={`From ${from} to ${to}`} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const LONGEST_RULE = 300;

interface GroupProps {
  shown: Shown;
  /** The group's place in the report. */
  number: number;
  group: Group;
  startsOpen: boolean;
}

const badgeOf = (effect?: Effect) => (effect ? <EffectBadge effect={effect} /> : <Badge>unknown</Badge>);

/** The calls that one rule moves the same way. They are read only while the group is open. */
function GroupOfCalls({ shown, number, group, startsOpen }: GroupProps) {
  const { kind, from, to, responsible, undetermined, changedArguments, count } = group;
  const [open, setOpen] = useState(startsOpen);
  const rule = responsibleText(responsible);
  return (
    <details className="replay-group" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="row">
        <ChevronRight aria-hidden />
        <span className="bar replay-move">
          {kind.startsWith('approval') ? <VerdictBadge verdict="approved" /> : badgeOf(from)}
          {kind !== 'other-rule' && (
            <>
              <ArrowRight aria-hidden />
              <span className="visually-hidden"> to </span>
              {kind === 'approval-sent' ? <Badge tone="good">sent</Badge> : badgeOf(to)}
            </>
          )}
        </span>{' '}
        <span className="grow">
          <UserText className="mono">{rule.length > LONGEST_RULE ? `${rule.slice(0, LONGEST_RULE)}…` : rule}</UserText>{' '}
          {changedArguments !== undefined && (
            <span className="replay-undetermined muted">
              {changedArguments
                ? 'Approved with changed arguments.'
                : 'Approved as asked. History grew while it waited.'}
            </span>
          )}
          {undetermined && (
            <UserText className="replay-undetermined muted">{undeterminedSentence(undetermined)}</UserText>
          )}
        </span>{' '}
        <span className="numeric">{counted(count, 'call')}</span>
      </summary>
      {open && <CountedCalls shown={shown} count={`group ${number}`} total={count} />}
    </details>
  );
}
