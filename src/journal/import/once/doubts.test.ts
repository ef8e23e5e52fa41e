// Where it cannot be told whether two calls are one, the result says what was done.
import { describe, expect, test } from 'vitest';
import { chat, fileOf, importingJournal, lines, read } from '../../../../tests/transcripts';
import { cautions } from '../../../studio/log/import/sentences';

const LOOK = ['look', { password: 'made-up-word' }];
const PAY = ['pay', { n: 1 }, 'r-1'];
const marked = ({ records }) => records.map(({ action }) => action.labels?.repeat === 'possible');

describe("counted ids, and a user's words that changed as the conversation grew", () => {
  const [before, after] = [chat('Pay. It is 10:00', LOOK, PAY), chat('Pay. It is 10:01', LOOK, PAY, ['mail', {}])];

  test.each([
    ['a list', (messages) => messages],
    ['one message a line', (messages) => lines(...messages)],
    ['a request', (messages) => ({ model: 'm', messages })],
    ['a named run', (messages) => ({ run: 'r', messages })],
  ])('%s is kept twice and reported, in one import or two, in either order', async (_, wrap) => {
    for (const files of [[before, after].map(wrap), [after, before].map(wrap)]) {
      expect(await importingJournal().add(files)).toMatchObject({ added: 5, twins: 2 });
      const journal = importingJournal();
      await journal.add([files[0]]);
      expect(cautions(await journal.add([files[1]]))).toEqual([expect.stringMatching(/^2 calls .* both are kept/)]);
      expect(marked(journal).filter(Boolean)).toHaveLength(2);
      expect(await journal.add(files)).toMatchObject({ added: 0, twins: 0 });
    }
  });

  test('so is a later request of the same log, though it adds no call', async () => {
    const last = [...chat('Pay. It is 10:01', LOOK, PAY), { role: 'user', content: 'Thanks' }];
    const log = lines(...[before, last].map((messages) => ({ model: 'm', messages })));
    expect(await read(log)).toMatchObject({ added: 4, twins: 2 });
  });

  test('it is found behind many conversations that begin with the same call', async () => {
    const others = Array.from({ length: 120 }, (_, n) => chat(`Order ${n}`, LOOK, ['pay', { n: n + 2 }]));
    const journal = importingJournal();
    expect(await journal.add([[before, ...others]])).toMatchObject({ twins: 0 });
    expect(await journal.add([after])).toMatchObject({ added: 3, twins: 2 });
  });

  test('there is no doubt where an answer differs, or one run makes a call again', async () => {
    const journal = importingJournal();
    await journal.add([before]);
    expect(await journal.add([chat('Other', LOOK, ['pay', { n: 1 }, 'r-2'])])).toMatchObject({ added: 2, twins: 0 });
    const messages = [...chat('Pay', PAY), ...chat('Again', PAY)];
    expect(await journal.add([{ run: 'r', messages }])).toMatchObject({ added: 2, twins: 0 });
    messages.push(...chat('Once more', PAY));
    expect(await journal.add([{ run: 'r', messages }])).toMatchObject({ added: 1, twins: 0 });
  });
});

describe('equal runs with no times in two files', () => {
  const messages = chat('Pay', LOOK, PAY);
  const [monday, tuesday] = ['monday.json', 'tuesday.json'].map((name) => fileOf(messages, name));
  const SAID = [expect.stringMatching(/^2 calls in tuesday.json were left out as repeats of monday.json/)];

  test('are taken for one, and the result names both files', async () => {
    const journal = importingJournal();
    expect(cautions(await journal.add([monday, tuesday]))).toEqual(SAID);
    expect(cautions(await journal.add([tuesday]))).toEqual(SAID);
    expect(cautions(await journal.add([monday]))).toEqual([]);
    expect(journal.records).toHaveLength(2);
  });

  test('are two if the user says so, and each is still imported once', async () => {
    const journal = importingJournal();
    await journal.add([monday]);
    expect(await journal.add([tuesday], { separateFiles: true })).toMatchObject({ added: 2 });
    expect(await journal.add([tuesday, monday], { separateFiles: true })).toMatchObject({ added: 0, found: 4 });
    expect(await journal.add([tuesday, monday])).toMatchObject({ added: 0 });
  });

  test("the same holds under one name, in two folders or with another time on the run's wrapper", async () => {
    expect((await importingJournal().add([messages, messages])).files[1].assumed?.count).toBe(2);
    expect(await importingJournal().add([messages, messages], { separateFiles: true })).toMatchObject({ added: 4 });
    const journal = importingJournal();
    const on = (day) => [{ timestamp: `2026-11-0${day}T10:00:00Z`, messages }];
    await journal.add(on(2));
    expect((await journal.add(on(2))).files[0].assumed).toBeUndefined();
    expect((await journal.add(on(3))).files[0].assumed?.count).toBe(2);
    expect(await journal.add(on(3), { separateFiles: true })).toMatchObject({ added: 2 });
  });

  test("a run's name leaves no doubt", async () => {
    const files = ['a.json', 'b.json'].map((name) => fileOf({ run: 'r', messages }, name));
    const report = await importingJournal().add(files, { separateFiles: true });
    expect([report.added, cautions(report)]).toEqual([2, []]);
  });
});
