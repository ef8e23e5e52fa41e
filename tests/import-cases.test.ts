// The small inputs that may lie beside the project, each of which once gave a wrong result.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasShared, shared } from './shared-files';
import { importingJournal, read } from './transcripts';

const bytes = (name) => readFileSync(shared(`cases/import/${name}`));
const one = (name) => read(bytes(name));
const brief = ({ action, outcome }) => `${action.operation} ${outcome.status}`;
const answered = ({ outcome }) => outcome.status === 'ok' && outcome.answer !== undefined;

describe.skipIf(!hasShared)('the shared cases', () => {
  test.each([
    ['mcp-monday.jsonl mcp-tuesday.jsonl', 4],
    ['two-turns.jsonl', 2],
    ['grown-before.json grown-after.json', 2],
    ['reqlog-trimmed.jsonl', 3],
    ['claude-main.jsonl claude-aside.jsonl', 3],
    ['masked-monday/run.json masked-tuesday/run.json', 2],
    ['subagent-progress.jsonl', 2],
    ['gemini-signal-0.json', 1],
    ...['claude-result-before-call.jsonl', 'mcp-input-required.jsonl', 'responses-tool-search.json'].map((name) => [
      name,
      1,
    ]),
    ...['ai-sdk-messages', 'bedrock-converse', 'langchain-serialised', 'langchain-stored', 'openai-agents-history'].map(
      (name) => [`${name}.json`, 1],
    ),
  ])('%s: %i answered calls, together or in turn, in either order', async (names, count) => {
    const files = names.split(' ').map(bytes);
    for (const imports of [[files], files.map((file) => [file]), files.toReversed().map((file) => [file])]) {
      const journal = importingJournal();
      for (const some of [...imports, files]) expect((await journal.add(some)).files[0].problems).toEqual([]);
      expect(journal.records.map(answered)).toEqual(Array(count).fill(true));
    }
  });

  test('six customers under `mask email`', async () => {
    const journal = importingJournal([], { mask: [['email']], unmask: [] });
    for (const day of ['monday', 'tuesday', 'monday', 'tuesday']) await journal.add([bytes(`masked-${day}/mcp.jsonl`)]);
    expect(journal.records).toHaveLength(6);
  });

  test('one file a request', async () => {
    const files = readdirSync(shared('cases/import/one-file-a-request')).map((name) =>
      bytes(`one-file-a-request/${name}`),
    );
    for (const some of [files, files.toReversed()]) {
      expect((await importingJournal().add(some)).calls.map(answered)).toEqual([true, true, true]);
    }
  });

  test('outcomes, arguments and times', async () => {
    expect((await one('windows-1252.json')).cause).toMatch(/Save it as UTF-8/);
    expect((await one('codex-code-mode.jsonl')).calls.map(brief)).toEqual([
      'exec ok',
      'exec_command error',
      'exec error',
    ]);
    expect((await one('codex-unsupported-call.jsonl')).calls.map(brief)).toEqual(['exec_command error']);
    expect((await one('otlp-mcp-client-and-server.json')).calls).toHaveLength(1);
    expect((await one('otlp-span-events.json')).calls).toMatchObject([
      { action: { arguments: { amount: 40 } }, outcome: { answer: '[{"text":"paid"}]' } },
    ]);
    expect(await one('otlp-no-args.json')).toMatchObject({
      uncaptured: 1,
      calls: [{ action: { arguments: '[not captured]' } }],
    });
    expect((await one('responses-approval-request.json')).cause).toMatch(/^is a transcript/);
    for (const name of ['time-on-wrapper.jsonl', 'time-on-response.jsonl']) {
      expect((await one(name)).calls).toMatchObject([
        { action: { time: expect.stringMatching(/^2026-11-03/) }, outcome: { status: 'ok' } },
      ]);
    }
  });

  test('the airline file, one run at a time, has all its calls, and with a pattern its errors', async () => {
    const runs = JSON.parse(readFileSync(shared('data/tau-bench-airline/gpt-4o-airline.json'), 'utf8'));
    const journal = importingJournal([], { mask: [['dob'], ['passengers', 'dob']], unmask: [] });
    expect(await journal.add(runs)).toMatchObject({ added: 1164, errorLike: 73 });
    expect(await journal.add([runs])).toMatchObject({ added: 0, found: 1164 });
    const { calls } = await read(runs, { errorPattern: '^Error:' });
    expect(calls.filter(({ outcome }) => outcome.status === 'error')).toHaveLength(73);
  });
});
