// Small transcripts for tests, and the calls that the public ones hold.
import { NO_MASKING } from '../src/core/call/path';
import { composeDraft } from '../src/core/guard/draft';
import { maskObserved } from '../src/core/guard/observe';
import { encodeLines } from '../src/core/journal/lines';
import { summarize } from '../src/journal/search/summary';
import { counting, importAll } from '../src/jobs/import-job';

export const SHARED_COUNTS = {
  'tau-bench-airline/gpt-4o-airline.json': 1164,
  'agtrace/claude_session.jsonl': 4,
  'agtrace/codex_session.jsonl': 5,
  'anthropic-sdk/092be1de.json': 2,
  'anthropic-sdk/10e53c1d.json': 1,
  'anthropic-sdk/555fb399.json': 1,
  'anthropic-sdk/f59a9391.json': 0,
  'pydantic-ai/anthropic-parallel.json': 4,
  'pydantic-ai/responses-retry.json': 2,
  'pydantic-ai/mcp-deepwiki.jsonl': 1,
  'agentevals/adk-S2.excerpt.otlp.json': 2,
};

export const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** OpenAI chat messages: what the user said, then each `[name, arguments, answer?]` with its result. */
export function chat(said, ...calls) {
  const turns = calls.flatMap(([name, args, answer = 'done']) => [
    { role: 'assistant', tool_calls: [{ id: 'c', function: { name, arguments: JSON.stringify(args) } }] },
    { role: 'tool', tool_call_id: 'c', content: answer },
  ]);
  return [{ role: 'user', content: said }, ...turns];
}

export function fileOf(content, name = 'test.json') {
  if (content instanceof File) return content;
  return new File([typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content)], name);
}

/**
 * A journal that imports go into. It masks as the studio does, and holds its records in chunks of a few lines. Give
 * another one its `records` to have a journal that was restored in another browser.
 */
export function importingJournal(records = [], masking = NO_MASKING) {
  const digests = new Map();

  async function recordOf(call) {
    const { stored, outcome, imported } = await maskObserved(call, { masking, sections: [] });
    const draft = composeDraft({
      ...{ id: call.id, policy: { name: 'p', hash: '0' }, webhooks: [], action: stored, outcome, imported },
      decision: { value: { effect: 'allow', by: 'default', tried: [], seen: 0 }, masked: [], cut: [] },
    });
    const seq = records.length + 1;
    if (draft.masked ?? draft.cut) digests.set(String(seq), call.digests);
    return { ...draft, v: 1, seq, time: '2026-12-01T00:00:00.000Z', prev: '0', hash: String(seq) };
  }

  async function add(contents, options = {}) {
    const calls = [];
    const chunks = Array.from({ length: Math.ceil(records.length / 7) }, (_, at) => {
      const bytes = encodeLines(records.slice(at * 7, at * 7 + 7).map((record) => JSON.stringify(record)));
      return { blob: new Blob([bytes]), summary: async () => summarize(bytes) };
    });
    const report = await importAll(
      contents.map((content) => fileOf(content, options.name)),
      options,
      {
        journal: { chunks, pending: [], digestsOf: async () => digests },
        mask: async (some) => some,
        store: counting(async (some) => {
          for (const call of some) records.push(await recordOf(call));
          calls.push(...some);
          return records.slice(-some.length);
        }),
        signal: new AbortController().signal,
        progress() {},
      },
    );
    if (report.stopped) throw new Error(report.stopped.message);
    return { ...report, calls };
  }
  return { records, add };
}

/** Imports one file into an empty journal. */
export async function read(content, options = {}) {
  const { files, ...report } = await importingJournal().add([content], options);
  return { ...report, ...files[0] };
}

export const callsOf = async (content, options?) => (await read(content, options)).calls;
