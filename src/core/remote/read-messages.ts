// Checks messages that come from other programs. A member that is null counts as absent, and an unknown one is ignored.
import { isObject } from '../call/json';
import { formatNumber } from '../call/wording';
import type { AskMessage, ReportMessage } from './messages';

const LONGEST_ID = 200;
const LONGEST_NAME = 500;
const LONGEST_PATH = 4096;
const MOST_LINKS = 1000;
const MOST_LABELS = 16;
const LONGEST_LABEL_NAME = 64;

/** As milliseconds this is in 1973, and as seconds in the year 5138. */
const EARLIEST_MOMENT = 1e11;
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/i;

/** Its message names the member and what it must be. It quotes nothing of what was sent. */
export class Malformed extends Error {}

type Members = Partial<Record<string, unknown>>;

export function readAsk(message: unknown): AskMessage {
  const members = objectOf(message, 'The message');
  return {
    id: readId(members.id),
    service: textOf(members.service, '"service"', LONGEST_NAME),
    operation: textOf(members.operation, '"operation"', LONGEST_NAME),
    agent: textOf(members.agent, '"agent"', LONGEST_NAME),
    arguments: members.arguments ?? undefined,
    run: optional(members.run, (run) => textOf(run, '"run"', LONGEST_NAME)),
    cwd: optional(members.cwd, (cwd) => textOf(cwd, '"cwd"', LONGEST_PATH)),
    workdir: optional(members.workdir, (workdir) => textOf(workdir, '"workdir"', LONGEST_PATH)),
    home: optional(members.home, (home) => textOf(home, '"home"', LONGEST_PATH)),
    links: optional(members.links, linksOf),
    labels: optional(members.labels, labelsOf),
    requests: optional(members.requests, (list) => textsOf(list, '"requests"')),
    requestIds: optional(members.requestIds, (list) => textsOf(list, '"requestIds"').map(readId)),
    askIn: optional(members.askIn, (place) => oneOf(place, '"askIn"', ['studio', 'terminal'])),
    requestsLost: optional(members.requestsLost, (lost) => oneOf(lost, '"requestsLost"', ['earlier', 'last'])),
    deadline: optional(members.deadline, (time) => momentOf(time, '"deadline"')),
    editable: optional(members.editable, (editable) => oneOf(editable, '"editable"', [true, false])),
  };
}

export function readReport(message: unknown): ReportMessage {
  const members = objectOf(message, 'The message');
  const status = oneOf(members.status, '"status"', ['ok', 'error', 'not-sent', 'unknown']);
  const note = members.note ?? '';
  if (typeof note !== 'string') throw new Malformed('"note" must be a text.');
  const endedAt = optional(members.endedAt, (time) => momentOf(time, '"endedAt"'));
  return {
    status,
    answer: members.answer,
    note: note || undefined,
    arguments: members.arguments ?? undefined,
    endedAt,
  };
}

export function readEndRun(message: unknown): { agent: string; run: string } {
  const { agent, run } = objectOf(message, 'The message');
  return { agent: textOf(agent, '"agent"', LONGEST_NAME), run: textOf(run, '"run"', LONGEST_NAME) };
}

export function readRequest(message: unknown): { id: string; text: string } {
  const { id, text } = objectOf(message, 'The message');
  if (typeof text !== 'string') throw new Malformed('"text" must be a text.');
  return { id: readId(id), text };
}

export function readId(id: unknown): string {
  return textOf(id, '"id"', LONGEST_ID);
}

/** The id to put in the answer to a message that may be malformed. */
export function idIn(message: unknown): string {
  return isObject(message) && typeof message.id === 'string' ? message.id.slice(0, LONGEST_ID) : '';
}

function optional<T>(value: unknown, read: (value: unknown) => T): T | undefined {
  return value === undefined || value === null ? undefined : read(value);
}

function objectOf(value: unknown, what: string): Members {
  if (!isObject(value)) throw new Malformed(`${what} must be a JSON object.`);
  return value;
}

function textOf(value: unknown, what: string, longest: number): string {
  if (typeof value === 'string' && value.trim() !== '' && value.length <= longest) return value;
  throw new Malformed(`${what} must be a text of 1 to ${formatNumber(longest)} characters.`);
}

function oneOf<const Choice>(value: unknown, what: string, choices: Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  const spelt = choices.map((choice) => JSON.stringify(choice));
  throw new Malformed(`${what} must be ${spelt.slice(0, -1).join(', ')} or ${spelt.at(-1) ?? ''}.`);
}

/** A label that is a number, such as a ticket's, becomes its text. One that is null or empty is left out. */
function labelsOf(value: unknown): Record<string, string> {
  const given = Object.entries(objectOf(value, '"labels"')).filter(([, text]) => (text ?? '') !== '');
  if (given.length > MOST_LABELS) throw new Malformed(`"labels" may have at most ${MOST_LABELS} members.`);
  return Object.fromEntries(
    given.map(([name, text]) => [
      textOf(name, 'The name of each label', LONGEST_LABEL_NAME),
      textOf(Number.isSafeInteger(text) ? String(text) : text, 'Each label', LONGEST_NAME),
    ]),
  );
}

function textsOf(value: unknown, what: string): string[] {
  if (Array.isArray(value) && value.every((text) => typeof text === 'string')) return value;
  throw new Malformed(`${what} must be a list of texts.`);
}

function linksOf(value: unknown): Record<string, string> {
  const given = Object.entries(objectOf(value, '"links"'));
  if (given.length > MOST_LINKS) throw new Malformed(`"links" may have at most ${formatNumber(MOST_LINKS)} members.`);
  const pathOf = (path: unknown) => textOf(path, 'Each path in "links"', LONGEST_PATH);
  return Object.fromEntries(given.map(([path, real]) => [pathOf(path), pathOf(real)]));
}

function momentOf(value: unknown, what: string): number {
  const ms = typeof value === 'string' && ISO_TIME.test(value) ? Date.parse(value) : value;
  if (typeof ms === 'number' && Number.isFinite(ms) && ms >= EARLIEST_MOMENT) return ms;
  throw new Malformed(
    `${what} must be a moment: milliseconds (not seconds) since 1970, or an ISO time with its zone, such as 2027-01-31T12:00:00Z.`,
  );
}
