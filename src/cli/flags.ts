// Readers of the flags' values. Commander puts the flag and the value before each message.
import { InvalidArgumentError } from 'commander';
import { type Effect, EFFECTS } from '../core/call/decision';
import { formatNumber } from '../core/call/wording';
import { parseCheckpoint } from '../journal/checkpoint';
import { type Checkpoint } from '../core/journal/chain';
import { readMoment } from '../journal/search/read-time';
import { MOST_DAYS, parseKeep } from '../core/keeping/removal';

/** An unset variable in a script must not come to mean the current folder. */
export function home(text: string): string {
  return text === '' ? refuse('Write a folder.') : text;
}

export function since(text: string): number {
  const moment = readMoment(text, Date.now());
  return moment.ok ? moment.start : refuse(moment.message);
}

/** A date means its whole day, so this is past that day's last moment. */
export function until(text: string): number {
  const moment = readMoment(text, Date.now());
  return moment.ok ? moment.end : refuse(moment.message);
}

/** For a flag that may be given several times. */
export const several = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function decision(text: string): Effect {
  return EFFECTS.find((effect) => effect === text.trim().toLowerCase()) ?? refuse('Write allow, ask or block.');
}

export function checkpoint(text: string): Checkpoint {
  const parsed = parseCheckpoint(text);
  return parsed.ok ? parsed.checkpoint : refuse(parsed.problem);
}

export function days(text: string): number {
  const keep = parseKeep(text.replace(/(?<=\d)\s?d(ays?)?$/i, ''));
  return keep ?? refuse(`Write a whole number of days, from 1 to ${formatNumber(MOST_DAYS)}.`);
}

export function port(text: string): number {
  const number = /^\d+$/.test(text) ? Number(text) : 0;
  return number >= 1 && number <= 65_535 ? number : refuse('Write a number from 1 to 65535.');
}

function refuse(message: string): never {
  throw new InvalidArgumentError(message);
}
