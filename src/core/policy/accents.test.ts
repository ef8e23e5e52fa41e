// Unicode writes an accent in two ways, and a rule must not be passed by choosing the other.
import { expect, test } from 'vitest';
import { runExpectation } from '../../policy/expectations';
import { checkProofs } from '../certificate/check-proofs';
import { parseOrThrow } from '../syntax/parse';

const NAME = 'Müller';
const FORMS = [NAME, NAME.normalize('NFD')];

function decide(rule, to, after = '') {
  const policy = parseOrThrow(`${rule}\nallow *\nexpect block pay with ${JSON.stringify({ to, all: [to] })}${after}`);
  const { decision, expectation } = runExpectation(policy, policy.expectations[0]);
  const action = { service: '', agent: '', operation: 'pay', arguments: expectation.arguments };
  expect(checkProofs({ action, decision }, policy).wrong).toEqual([]);
  return decision.error ?? decision.unknown ?? decision.effect;
}

test.each([
  ...['to = "N"', 'not to != "N"', 'to in ["N"]', 'all contains "N"', 'all = ["N"]', 'to contains text "N"'],
  ...['to starts with "N"', 'to ends with "N"', 'to like "N*"', 'to <= "N" and to >= "N"'],
  ...['banned(to)\nfact banned("N")', 'bad("to")\nbad(P) if argument(P, "N")', `to matches "^${NAME}$"`],
])('block when %s', (condition) => {
  for (const written of FORMS) {
    const rule = `block pay when ${condition.replaceAll('"N', `"${written}`)}`;
    expect([...FORMS, 'Muller'].map((to) => decide(rule, to))).toEqual(['block', 'block', 'allow']);
  }
});

test('a budget counts both as the same', () => {
  const rule = 'block pay when count(pay with same to in this run) > 0';
  expect(decide(rule, FORMS[0], `\n  after pay with {"to": "${FORMS[1]}"}`)).toBe('block');
});

test('a mark does not hide a sign, and very many marks do not hide a name', () => {
  expect(decide('block pay when to contains text ">"', 'a >\u0338b')).toBe('block');
  expect(decide(`block pay when to contains text "${NAME}"`, `${FORMS[1]} ${'\u0301\u0323'.repeat(50_000)}`)).toBe(
    'block',
  );
});
