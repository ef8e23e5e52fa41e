import { ArrowRight, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { Effect } from '../../core/call/decision';
import { counted } from '../../core/call/wording';
import type { Group } from '../../policy/replay/report';
import { responsibleText, undeterminedSentence } from '../../policy/replay/sentences';
import { Badge, EffectBadge, VerdictBadge } from '../kit/Badge';
import { UserText } from '../kit/UserText';
import { CountedCalls } from './CountedCalls';
import type { Shown } from './replay-store';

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
export function GroupOfCalls({ shown, number, group, startsOpen }: GroupProps) {
  const { kind, from, to, responsible, undetermined, changedArguments, count } = group;
  const [open, setOpen] = useState(startsOpen);
  const rule = responsibleText(responsible);
  return (
    <details className="replay-group" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden />
        <span className="replay-move">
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
