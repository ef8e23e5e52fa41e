// What a caller leaves on disk when no tab answered its message, and the relay hands to the next tab. A note says which
// call it is about and what became of it. It never holds arguments, an answer or a request.
import { appendFileSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Note } from './messages.js';

/** Past this many notes, a blocked call is only counted. The outcomes of calls that ran have as much room again. */
export const MOST_NOTES = 5000;
/** It grows by one byte for each blocked call that did not fit. */
export const OVERFLOW = 'overflow';
/** One more than the studio takes, so that a name which is too long is refused and not recorded cut. */
const LONGEST_TEXT = 501;

/** Node's crypto is loaded on first use, because a hook can send its call without it. */
export const sha256Hex = (text: string) =>
  process.getBuiltinModule('node:crypto').createHash('sha256').update(text).digest('hex');

export const notesFolder = (home: string) => join(home, 'notes');

/** The relay and the caller may both leave a note of one message. They give it one name. */
export function noteName({ kind, id, agent, run }: Pick<Note, 'kind' | 'id' | 'agent' | 'run'>): string {
  const about = JSON.stringify(kind === 'end' ? [agent, run] : id);
  return `${kind}-${sha256Hex(about).slice(0, 32)}.json`;
}

/** The part of a message that may be written down. `time` is when it was first sent. */
export function noteOf(kind: Note['kind'], id: string, message: object, time: number): Note {
  const { service, operation, agent, run, labels, status, endedAt } = message as Partial<Record<string, unknown>>;
  const { call } = Object(labels) as { call?: unknown };
  const texts = Object.entries({ id, service, operation, agent, run, call, status }).flatMap(([name, text]) =>
    typeof text === 'string' ? [[name, text.slice(0, LONGEST_TEXT)] as const] : [],
  );
  return { ...Object.fromEntries(texts), kind, time: typeof endedAt === 'number' ? endedAt : time, until: time };
}

/** Says whether the note was `written`, only `counted`, or `failed`. It never throws: the caller has worse news to give. */
export function leaveNote(home: string, note: Note): 'written' | 'counted' | 'failed' {
  const [folder, name] = [notesFolder(home), noteName(note)];
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const names = readdirSync(folder);
    if (names.length >= (note.kind === 'ask' ? MOST_NOTES : 2 * MOST_NOTES) && !names.includes(name)) {
      if (note.kind !== 'ask') return 'failed';
      appendFileSync(join(folder, OVERFLOW), '.', { mode: 0o600 });
      return 'counted';
    }
    // The relay must never read half a note.
    const draft = join(folder, `${name}.${process.pid}`);
    writeFileSync(draft, JSON.stringify(note), { mode: 0o600 });
    renameSync(draft, join(folder, name));
    return 'written';
  } catch {
    return 'failed';
  }
}
