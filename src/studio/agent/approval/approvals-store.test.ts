import { expect, test } from 'vitest';
import { noteAnswer, noteNews, useFailedApprovals } from './approvals-store';

const LET_THROUGH = { status: 'let-through', name: 'Ana' };
const ended = (status) => ({ status, reason: 'Why.' });

test.each([
  ['approved', [LET_THROUGH, ended('ok')], undefined],
  ['approved', [LET_THROUGH, ended('error')], 'it failed'],
  ['approved', [LET_THROUGH, ended('unknown')], 'what came of it is unknown'],
  ['approved', [ended('not-sent')], 'it was not sent'],
  ['refused', [ended('not-sent')], undefined],
  ['refused', [LET_THROUGH, ended('ok')], 'it had just been approved'],
])('whoever %s a call is told once, whether their click or the news came first: %j', (verdict, news, but) => {
  for (let click = 0; click <= news.length; click++) {
    const id = crypto.randomUUID();
    const steps = news.map((each) => () => noteNews(id, each));
    for (const step of steps.toSpliced(click, 0, () => noteAnswer(id, 'pay', verdict))) step();
    const told = useFailedApprovals.getState().failed.filter((each) => each.id === id);
    expect(told.map((each) => each.but)).toEqual(but ? [but] : []);
  }
});
