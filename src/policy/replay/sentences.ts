import { type Decision, EFFECTS } from '../../core/call/decision';
import { counted, formatNumber } from '../../core/call/wording';
import type { Unseen } from '../../core/policy/errors';
import { decisionLine } from '../explain/record-sentences';
import { type MissingValue, type Cause, isDecision, type ReplayReport, type ResponsibleRule } from './report';

export const REREAD = 'an earlier release decided them, and this one reads them differently under the same policy.';

const NEWLY = { allow: 'newly allowed', ask: 'newly asked about', block: 'newly blocked' };

/** `4 of 1,164 calls would change: 4 newly blocked. 2 cannot be told.` */
export function replaySentence({ calls, counts, table, unreadable }: ReplayReport): string {
  const newly = EFFECTS.flatMap((to) => {
    const count = EFFECTS.reduce((sum, from) => sum + (from === to ? 0 : table[from][to]), 0);
    return count > 0 ? [`${formatNumber(count)} ${NEWLY[to]}`] : [];
  });
  const more: [number, string][] = [
    [counts.undetermined, `${formatNumber(counts.undetermined)} cannot be told.`],
    [counts.approval, `${counted(counts.approval, 'approval')} would now be blocked.`],
    [counts['approval-sent'], `${counted(counts['approval-sent'], 'blocked approval')} would now be sent.`],
    [
      counts['approval-undetermined'],
      `For ${counted(counts['approval-undetermined'], 'approval')}, the changed arguments cannot be told.`,
    ],
    [counts['other-rule'], `${formatNumber(counts['other-rule'])} would get the same decision by another rule.`],
    [counts.reread, `${formatNumber(counts.reread)} set apart: ${REREAD}`],
    [unreadable, `${counted(unreadable, 'line')} could not be read: check the chain.`],
  ];
  const first = `${formatNumber(counts.changed)} of ${counted(calls, 'call')} would change${newly.length > 0 ? `: ${newly.join(', ')}` : ''}.`;
  return [first, ...more.filter(([count]) => count > 0).map(([, sentence]) => sentence)].join(' ');
}

/** What a duration did with the calls that have no time. Empty if it met none. */
export function timelessSentence({ timeless }: ReplayReport): string {
  if (timeless === 0) return '';
  return `A duration met ${counted(timeless, 'call')} with no time. Such a call is taken to be within any duration of the calls in its own run, and of no others, so a limit across runs was not tested on it.`;
}

/** `line 3: ask cancel_reservation` */
export function responsibleText({ policy, rule }: ResponsibleRule): string {
  if (!rule) return 'the default';
  return policy === 'new' ? `line ${rule.line}: ${rule.text}` : `no longer by the old line ${rule.line}: ${rule.text}`;
}

const ABSENT: Record<Unseen, string> = {
  masked: 'needs a value that was masked',
  cut: 'needs a value that was cut at a size limit',
  retention: 'needs calls from before the start of this journal, such as those that retention removed',
  'no-record': 'needs a call that was sent, and has no record in this journal',
  'not-kept': 'needs requests that were not kept, as the policy then had no line "keep requests"',
};

/** Why calls cannot be told: `To read api_key, replay needs a value that was masked.` */
export function undeterminedSentence({ reason, needs }: MissingValue): string {
  return `To read ${needs}, replay ${ABSENT[reason]}.`;
}

/** One side of a replayed call, in a line. */
export function sideLine(side: Decision | MissingValue): string {
  return isDecision(side) ? decisionLine(side) : undeterminedSentence(side);
}

/** `allow → block`, `ask → cannot be told`, `still allow` */
export function changeText({ kind, from, to }: Cause): string {
  if (kind === 'approval-sent') return 'approved and blocked → sent';
  if (kind === 'reread')
    return `set apart: ${from === to ? `still ${from ?? ''}` : `${from ?? ''}, now read as ${to ?? ''}`}`;
  if (kind === 'other-rule') return `still ${from ?? ''}`;
  return `${kind.startsWith('approval') ? 'approved' : (from ?? 'cannot be told')} → ${to ?? 'cannot be told'}`;
}
