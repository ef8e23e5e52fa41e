// Small transcripts for tests, and the calls that the public ones hold.
import { readTranscript } from '../src/importers/read';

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

export async function read(content, options = {}) {
  const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
  const file = new Blob([isRaw ? content : JSON.stringify(content)]);
  const calls = [];
  const reading = await readTranscript(file, { name: 'test.json', ...options }, (some) => void calls.push(...some));
  return { ...reading, calls };
}

export const callsOf = async (content, options?) => (await read(content, options)).calls;
