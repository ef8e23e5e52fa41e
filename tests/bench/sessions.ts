// Real coding sessions, whose texts were emptied, filled again with source code: as transcripts, and as the journal of their import.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  openAsBlob,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { sha256 } from '../../src/core/call/sha256';
import { maskObserved, observe } from '../../src/core/guard/observe';
import { dayOf, EMPTY_CHAIN } from '../../src/core/journal/chain';
import { sealAfter } from '../../src/core/journal/seal';
import { RunSecrets } from '../../src/core/mask/run-secrets';
import { History } from '../../src/core/policy/history';
import { parsePolicy } from '../../src/core/syntax/parse';
import { Recorded } from '../../src/journal/import/once/recorded';
import { TranscriptReader } from '../../src/journal/import/read';
import { explainDecision } from '../../src/policy/explain/explain';
import { CODING_POLICY } from '../../src/policy/recipes/coding';
import { shared } from '../shared-files';
import { seededRandom } from './calls';

const SESSIONS = shared('data/coding-sessions');
const SOURCES = ['eslint/lib', 'ai/src', 'ai/docs', 'puppeteer-core/src'];

export const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => ending.test(name))
    .sort()
    .map((name) => join(folder, name));

/** Gives stretches of other people's code and docs, whose lengths are spread around a median as real answers' are. */
function sourceTexts(random) {
  const texts = SOURCES.flatMap((name) =>
    filesIn(resolve(import.meta.dirname, '../../node_modules', name), /\.(js|ts|mdx)$/),
  )
    .map((file) => readFileSync(file, 'utf8'))
    .filter((text) => text.length > 2000);
  return (median) => {
    const normal = Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
    const length = Math.min(60_000, Math.ceil(median * Math.exp(1.2 * normal)));
    let text = '';
    while (text.length < length) {
      const source = texts[Math.floor(random() * texts.length)];
      const start = source.lastIndexOf('\n', random() * (source.length - length)) + 1;
      text += source.slice(start, start + length - text.length);
    }
    return text.toWellFormed();
  };
}

/** Gives each entry back with its texts, and with the thinking and the copies of files that an agent writes beside them. */
function entryFiller(random) {
  const text = sourceTexts(random);
  const tools = new Map();
  const hex = (length) => Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join('');
  const numbered = (lines) => lines.split('\n').map((line, at) => `${String(at + 1).padStart(6)}→${line}`);
  return (entry) => {
    const { payload, message } = entry;
    if (payload?.output === '') payload.output = `Process exited with code 0\nOutput:\n${text(2200)}`;
    const [block] = Array.isArray(message?.content) ? message.content : [];
    if (message) Object.assign(entry, { uuid: hex(32), parentUuid: hex(32), isSidechain: false, gitBranch: 'main' });
    if (block?.type === 'tool_result') {
      const tool = tools.get(block.tool_use_id);
      const answer = text({ Read: 4000, Edit: 100 }[tool] ?? 1200);
      block.content = tool === 'Read' ? numbered(answer).join('\n') : answer;
      entry.toolUseResult = tool === 'Edit' ? { originalFile: text(9000) } : { stdout: answer };
    }
    if (block?.type !== 'tool_use') return [entry];
    tools.set(block.id, block.name);
    for (const [name, median] of Object.entries({ content: 2500, old_string: 300, new_string: 500 }))
      if (block.input[name] === '') block.input[name] = text(median);
    const thinking = { type: 'thinking', thinking: text(500), signature: hex(600) };
    return [{ ...entry, uuid: hex(32), message: { ...message, content: [thinking] } }, entry];
  };
}

function writeTranscripts(folder) {
  const fill = entryFiller(seededRandom(5));
  mkdirSync(folder, { recursive: true });
  return filesIn(SESSIONS, /\.jsonl$/).map((file, at) => {
    const entries = readFileSync(file, 'utf8').trimEnd().split('\n');
    const lines = entries.flatMap((line) => fill(JSON.parse(line))).map((entry) => `${JSON.stringify(entry)}\n`);
    const filled = join(folder, `session-${at + 100}.jsonl`);
    writeFileSync(filled, lines.join(''));
    return filled;
  });
}

/** Writes `home/transcripts` and `home/journal`, which the coding recipe decided. With `reuse`, earlier ones are used again. */
export async function generateSessions(home, reuse = false) {
  const factsFile = join(home, 'facts.json');
  if (reuse && existsSync(factsFile)) return JSON.parse(readFileSync(factsFile, 'utf8'));
  rmSync(home, { recursive: true, force: true });
  const folder = join(home, 'journal');
  const [{ policy }, hash] = [parsePolicy(CODING_POLICY), await sha256(CODING_POLICY)];
  mkdirSync(join(folder, 'policies'), { recursive: true });
  writeFileSync(join(folder, 'policies', `${hash}.policy`), CODING_POLICY);

  const [history, secrets, sizes] = [new History(policy), new RunSecrets(), []];
  let head = EMPTY_CHAIN.head;
  const reader = new TranscriptReader(new Recorded(), {}, async (calls) => {
    for (const call of calls) {
      const past = { history, seen: head.seq, sealed: head.seq };
      const draft = observe(await maskObserved(call, policy, secrets), { policy, hash }, past, explainDecision);
      const [{ record, line }] = await sealAfter(head, [draft], new Date().toISOString());
      appendFileSync(join(folder, `${dayOf(record.time)}.jsonl`), `${line}\n`);
      sizes.push(Buffer.byteLength(line) + 1);
      head = { seq: record.seq, hash: record.hash, time: record.time };
    }
  });
  for (const file of writeTranscripts(join(home, 'transcripts')))
    await reader.read(await openAsBlob(file), 'session.jsonl');
  await reader.finish();

  writeFileSync(
    join(folder, 'chain.json'),
    JSON.stringify({ ...EMPTY_CHAIN, head: { seq: head.seq, hash: head.hash } }),
  );
  const bytes = sizes.reduce((sum, size) => sum + size);
  const facts = { count: head.seq, bytes, medianBytes: sizes.sort((a, b) => a - b)[sizes.length >> 1] };
  writeFileSync(factsFile, JSON.stringify(facts));
  return facts;
}
