import { counted, formatNumber } from '../../core/call/wording';
import { DEFAULT_LINE } from '../../policy/replay/report';
import type { LiveCount } from '../../policy/replay/rule-counts';
import type { CountsState } from './counts-store';

/** `Line 3 decides 120 calls, of which 4 would change from allow.` */
export function ruleSentence(count: LiveCount): string {
  const { decided, changed, changedFrom, undetermined, approvals } = count;
  const changes = `, of which ${formatNumber(changed)} would change from ${changedFrom.join(' or ')}`;
  return [
    `${subjectOf(count)} decides ${counted(decided, 'call')}${changed > 0 ? changes : ''}.`,
    undetermined > 0 && `It may decide up to ${formatNumber(undetermined)} more.`,
    approvals > 0 && `It decides ${counted(approvals, 'approval')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function subjectOf({ line, default: fallback }: LiveCount): string {
  if (fallback?.isShared) return `This default, with the others that ${fallback.effect},`;
  return line === DEFAULT_LINE ? 'The default' : `Line ${line}`;
}

/** Which calls the counts cover, and what they add up to. */
export function coverageSentence({ counting, isBehind }: CountsState): string {
  if (counting.stage === 'failed') return `The rules' calls were not counted. ${counting.message}`;
  if (counting.stage !== 'counted')
    return counting.stage === 'counting' ? 'Counting…' : 'No counts while the text has an error.';
  const { calls, changed, undetermined, unreadable } = counting.counts;
  const { isWhole } = counting;
  const which = isWhole ? '' : 'the newest ';
  return [
    calls === 0 && isWhole
      ? 'No recorded calls to count.'
      : `${formatNumber(changed)} of ${which}${counted(calls, 'recorded call')} would change.`,
    undetermined > 0 && `${formatNumber(undetermined)} cannot be told${isWhole ? '' : ' from these alone'}.`,
    unreadable > 0 && `${counted(unreadable, 'line')} could not be read.`,
    !isWhole && 'Counting older ones…',
    isBehind && 'The journal has changed since.',
  ]
    .filter(Boolean)
    .join(' ');
}
