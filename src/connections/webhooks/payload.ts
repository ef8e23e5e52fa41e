import { visibleLine } from '../../core/call/visible';
import type { JournalRecord } from '../../core/journal/record';
import type { Delivery, WaitingQuestion } from '../../storage/indexeddb/outbox-delivery';
import { type Quote, questionSummary, recordSummary } from './summary';
import type { Format } from './webhook';

export interface Message {
  /** The same in every attempt, so that a receiver can tell a repeat. */
  id: string;
  body: string;
}

const TEST_TEXT = 'This is a test from okay-guard. No call was made.';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** An `@` that a chat may take for a mention. One inside an e-mail address is left alone. */
const MENTION = /(?<![a-z\d])@|@(?=(?:channel|here|everyone|all|group)\b)/gi;

/** Discord's flag against previews of links. */
const SUPPRESS_EMBEDS = 4;

export function messageFor({ line, question }: Pick<Delivery, 'line' | 'question'>, format?: Format): Message {
  const record = line === undefined ? undefined : (JSON.parse(line) as JournalRecord);
  const id = `msg_${record?.hash ?? (question ? `waiting_${question.id}` : `test_${crypto.randomUUID()}`)}`;
  const quote = format === undefined ? quoteForSlack : quoteInBackticks;
  const text = record ? recordSummary(record, quote) : question ? questionSummary(question, quote) : TEST_TEXT;
  if (format === 'discord') return { id, body: discordBody(text, question) };
  if (format === 'teams') return { id, body: teamsBody(text, question) };
  if (question) return { id, body: questionBody(text, question) };
  // Callers' data lies below the record's top level, and no top-level member has a name that Slack reads
  // (`channel`, `blocks`, `attachments`), so only `text` is shown.
  return {
    id,
    body: line === undefined ? JSON.stringify({ text }) : `{"text":${JSON.stringify(text)},${line.slice(1)}`,
  };
}

function questionBody(text: string, { deadline, ...question }: WaitingQuestion): string {
  const waiting = { ...question, deadline: new Date(deadline).toISOString() };
  return JSON.stringify({ text: `${text} <${withEntities(question.link)}|Open the question>`, waiting });
}

function discordBody(text: string, question?: WaitingQuestion): string {
  const content = question ? `${text} Open the question: <${question.link}>` : text;
  return JSON.stringify({ content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS });
}

/** An Adaptive Card. A TextRun, unlike a TextBlock, is not read as Markdown. */
function teamsBody(text: string, question?: WaitingQuestion): string {
  const content = {
    type: 'AdaptiveCard',
    version: '1.2',
    body: [{ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text }] }],
    actions: question ? [{ type: 'Action.OpenUrl', title: 'Open the question', url: question.link }] : [],
  };
  const attachments = [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }];
  return JSON.stringify({ type: 'message', attachments });
}

/** Users' text as a code span that it cannot leave, in which Slack finds no formatting and no one to ping. */
const quoteForSlack: Quote = (text, longest = 80) =>
  codeSpan(withEntities(visibleLine(clipped(text, longest)).replace(MENTION, '@\u200b')));

/** Clipped after hidden characters are spelled out, so that a whole message is within Discord's 2,000. */
const quoteInBackticks: Quote = (text, longest = 80) => codeSpan(clipped(visibleLine(clipped(text, longest)), longest));

function codeSpan(text: string): string {
  return `\`${text.replaceAll('`', 'ˋ') || ' '}\``;
}

function clipped(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest).toWellFormed()}…` : text;
}

function withEntities(text: string): string {
  return text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? '');
}
