// The report's form as it was typed, and the request that it makes.
import { readAmounts, type ReportRequest } from '../../../journal/report/request';
import { readMoment, spellMoment } from '../../../journal/search/read-time';

export interface ReportForm {
  from: string;
  to: string;
  /** Empty for every agent. */
  agents: string[];
  amounts: string;
}

export type FormProblems = Partial<Record<'from' | 'to' | 'amounts', string>>;

type Period = Pick<ReportForm, 'from' | 'to'>;

/** The periods that reports are usually for, by name. A week begins on Monday. */
export function usualPeriods(now: Date): Map<string, Period> {
  const [year, month] = [now.getFullYear(), now.getMonth()];
  const quarter = month - (month % 3);
  const months = (first: number, count: number): Period => ({
    from: spellMoment(+new Date(year, first), 'since'),
    to: spellMoment(+new Date(year, first + count), 'until'),
  });
  const monday = now.getDate() - ((now.getDay() + 6) % 7);
  const week = (first: number): Period => ({
    from: spellMoment(+new Date(year, month, first), 'since'),
    to: spellMoment(+new Date(year, month, first + 7), 'until'),
  });
  return new Map([
    ['The whole journal', { from: '', to: '' }],
    ['This week', week(monday)],
    ['Last week', week(monday - 7)],
    ['This month', months(month, 1)],
    ['Last month', months(month - 1, 1)],
    ['This quarter', months(quarter, 3)],
    ['Last quarter', months(quarter - 3, 3)],
    ['Last year', months(-12, 12)],
  ]);
}

export function readForm(form: ReportForm, now = Date.now()): { request?: ReportRequest; problems: FormProblems } {
  const moment = (text: string) =>
    text.trim() === '' ? { ok: true as const, start: -Infinity, end: Infinity } : readMoment(text, now);
  const [from, to, amounts] = [moment(form.from), moment(form.to), readAmounts(form.amounts)];
  if (!from.ok || !to.ok || !amounts.ok) {
    const problem = (read: { ok: true } | { ok: false; message: string }) => (read.ok ? undefined : read.message);
    return { problems: { from: problem(from), to: problem(to), amounts: problem(amounts) } };
  }
  if (to.end <= from.start) return { problems: { to: 'This is not after the start of the period.' } };
  return {
    request: { start: from.start, end: to.end, agents: form.agents, amounts: amounts.amounts, now },
    problems: {},
  };
}
