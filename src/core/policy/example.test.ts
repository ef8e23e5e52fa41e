import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shared } from '../../../tests/shared-files';
import { recordsIn } from '../journal/lines';
import { askedAction, lastAction, sentCall } from '../journal/record';
import { canonical } from '../journal/canonical';
import { checkProofs } from '../certificate/check-proofs';
import { decide, waitMs } from './decide';
import { explainDecision } from '../../policy/explain/explain';
import { runExpectations } from '../../policy/expectations';
import { History } from './history';
import { webhooksFor } from './notify';
import { parsePolicy } from '../syntax/parse';

/** Without the members that records have gained since, and with an entry for each rule that was tried. */
const asFirstRelease = (decision, { rules }) => ({
  ...decision,
  evaluator: undefined,
  concerns: undefined,
  tried: decision.tried.flatMap(({ through, ...entry }) =>
    rules
      .filter(({ line }) => line >= entry.line && line <= (through ?? entry.line))
      .map(({ line }) => ({ ...entry, line })),
  ),
});

const folder = shared('examples/journal');

test.skipIf(!existsSync(folder))("another writer's seven records are decided byte for byte as recorded", () => {
  const { policy, diagnostics } = parsePolicy(
    readFileSync(`${folder}/policies/${readdirSync(`${folder}/policies`)[0]}`, 'utf8'),
  );
  expect(diagnostics).toBeUndefined();
  const records = ['01', '02'].flatMap((day) => [...recordsIn(readFileSync(`${folder}/2026-12-${day}.jsonl`))]);
  const history = new History(policy);
  for (const call of records.map(sentCall).filter(Boolean).reverse()) history.add(call);
  const expectSame = (stored, recorded) => {
    const again = decide(
      policy,
      { action: stored.value, stored },
      { history, seen: recorded.seen, time: recorded.time, imported: false },
      explainDecision,
    );
    expect(canonical(asFirstRelease(again.value, policy))).toBe(canonical(recorded));
    expect(again.masked).toEqual([]);
  };
  expect(records).toHaveLength(7);
  for (const record of records) {
    expectSame(askedAction(record), record.decision);
    if (record.person?.decision) expectSame(lastAction(record), record.person.decision);
    expect(checkProofs(record, policy)).toEqual({ wrong: [], unchecked: 0 });
    expect(webhooksFor(policy, record)).toEqual(record.webhooks);
  }
  expect(waitMs(policy, records[3].decision)).toBe(120_000);
  expect(runExpectations(policy).map(({ passed }) => passed)).toEqual([true]);
});
