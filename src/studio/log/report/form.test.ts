import { expect, test } from 'vitest';
import { readForm, usualPeriods } from './form';

const NOW = new Date(2027, 0, 15);
const read = (form) => readForm({ from: '', to: '', agents: [], amounts: '', ...form }, +NOW);

test('the usual periods reach back over a new year', () => {
  const periods = usualPeriods(NOW);
  expect(periods.get('Last month')).toEqual({ from: '2026-12-01', to: '2026-12-31' });
  expect(periods.get('Last quarter')).toEqual({ from: '2026-10-01', to: '2026-12-31' });
  expect(periods.get('Last year')).toEqual({ from: '2026-01-01', to: '2026-12-31' });
});

test('a week runs from Monday to Sunday, also when it is asked for on a Sunday', () => {
  const periods = usualPeriods(new Date(2027, 0, 3, 23));
  expect(periods.get('This week')).toEqual({ from: '2026-12-28', to: '2027-01-03' });
  expect(periods.get('Last week')).toEqual({ from: '2026-12-21', to: '2026-12-27' });
});

test('a period takes in the whole of its last day, and an amount that is named twice is totalled once', () => {
  const { request } = read({ from: '1 Dec 2026', to: '2026-12-01', amounts: 'amount, args.amount args["a, b"]' });
  expect(request).toMatchObject({ start: +new Date(2026, 11, 1), end: +new Date(2026, 11, 2) });
  expect(request.amounts.map(({ path }) => path)).toEqual([['amount'], ['a, b']]);
});

test.each([
  [{ from: '01/02/2026' }, 'from', /could be two dates/],
  [{ from: '2026-12-02', to: '2026-12-01' }, 'to', /not after the start/],
  [{ amounts: 'items[' }, 'amounts', /not an argument’s name/],
])('%o is refused', (form, field, why) => {
  expect(read(form).request).toBeUndefined();
  expect(read(form).problems[field]).toMatch(why);
});
