// Tells a person when a call did not go as they answered. The news may come before or after their click.
import { create } from 'zustand';
import type { Answer, AnswerNews } from '../../../core/guard/deps';

const MOST_REMEMBERED = 5000;

interface FailedApproval {
  id: string;
  operation: string;
  verdict: Answer['verdict'];
  /** Completes “You approved it, but …”. */
  but: string;
  reason: string;
}

export const useFailedApprovals = create<{ failed: FailedApproval[] }>(() => ({ failed: [] }));

const AFTER_APPROVAL = { 'not-sent': 'it was not sent', error: 'it failed', unknown: 'what came of it is unknown' };

interface Known {
  answer?: Pick<FailedApproval, 'operation' | 'verdict'>;
  letThrough?: { name?: string };
  ended?: Exclude<AnswerNews, { status: 'let-through' }>;
}

const known = new Map<string, Known>();

function surpriseIn({ answer, letThrough, ended }: Known): Pick<FailedApproval, 'but' | 'reason'> | undefined {
  if (answer?.verdict === 'refused' && letThrough && ended?.status !== 'not-sent')
    return {
      but: 'it had just been approved',
      reason: `${letThrough.name ?? 'Someone'} answered first, and the call was let through.`,
    };
  if (answer?.verdict !== 'approved' || !ended || ended.status === 'ok') return undefined;
  return { but: AFTER_APPROVAL[ended.status], reason: ended.reason };
}

function note(id: string, more: Known): void {
  const all = { ...known.get(id), ...more };
  const [{ answer }, surprise] = [all, surpriseIn(all)];
  if (answer && surprise) {
    known.delete(id);
    useFailedApprovals.setState(({ failed }) => ({ failed: [...failed, { id, ...answer, ...surprise }] }));
    return;
  }
  known.set(id, all);
  if (known.size > MOST_REMEMBERED) known.delete(known.keys().next().value ?? '');
}

export const noteAnswer = (id: string, operation: string, verdict: Answer['verdict']) =>
  note(id, { answer: { operation, verdict } });

export const noteNews = (id: string, news: AnswerNews) =>
  note(id, news.status === 'let-through' ? { letThrough: news } : { ended: news });
