// What no tab has heard yet: the notes in the home folder, and in memory the whole asks that go with some of them.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Note } from '../../client/messages';
import { leaveNote, MOST_NOTES, noteName, notesFolder, OVERFLOW } from '../../client/notes';
import { unlessFailing } from '../hooks/unless-failing';
import type { Switchboard } from './switchboard';

/** Past this, a blocked call is known by its note alone. */
const MOST_HELD_CHARACTERS = 64 * 2 ** 20;
/** For a note that the tab could not store. */
const TRY_AGAIN_MS = 30_000;
const MOST_AT_ONCE = 200;

export class Outage {
  /** By their file's name, the notes that this relay left, each with its ask if there was room. */
  private readonly held = new Map<string, Note>();
  private heldCharacters = 0;
  /** The notes that are on their way to a tab. */
  private readonly handed = new Set<string>();
  private queue: { name: string; note: Note }[] = [];
  private unanswered = 0;
  private readonly folder: string;

  constructor(
    private readonly home: string,
    private readonly switchboard: Switchboard,
  ) {
    this.folder = notesFolder(home);
  }

  /** True if the disk has it, so that the caller need not leave a note of its own. */
  keep(note: Note, ask?: string): boolean {
    const left = leaveNote(this.home, note);
    if (ask !== undefined && left !== 'counted' && this.held.size < MOST_NOTES) {
      const name = noteName(note);
      this.release(name);
      const fits = this.heldCharacters + ask.length <= MOST_HELD_CHARACTERS;
      this.held.set(name, fits ? { ...note, message: ask } : note);
      if (fits) this.heldCharacters += ask.length;
    }
    return left !== 'failed';
  }

  /**
   * Sends the notes on, oldest first, but for those whose own message is still `underWay` and says more. They go a few at
   * a time, so that live calls pass between them, or else `allAtOnce`.
   */
  handOver(underWay: (name: string) => boolean, allAtOnce = false): void {
    const names = new Set([...this.held.keys(), ...(unlessFailing(() => this.filesOfNotes()) ?? [])]);
    const notes = [...names]
      .filter((name) => !this.handed.has(name) && !underWay(name))
      .flatMap((name) => this.read(name).map((note) => ({ name, note })));
    for (const { name } of notes) this.handed.add(name);
    this.queue = this.queue.concat(notes.sort((a, b) => a.note.time - b.note.time));
    this.send(allAtOnce ? Infinity : MOST_AT_ONCE);
  }

  private send(atOnce: number): void {
    for (const { name, note } of this.queue.splice(0, atOnce - this.unanswered)) {
      this.unanswered++;
      this.switchboard.submit({
        kind: 'note',
        id: '',
        body: JSON.stringify(note),
        time: Date.now(),
        answered: (answer) => {
          const { refused } = JSON.parse(answer) as { refused?: string };
          if (refused === 'unavailable') setTimeout(() => this.handed.delete(name), TRY_AGAIN_MS).unref();
          else this.forget(name);
          if (--this.unanswered === 0) this.send(MOST_AT_ONCE);
        },
      });
    }
  }

  /** A note that cannot be removed is not handed over again until the relay restarts, and changes nothing then. */
  private forget(name: string): void {
    this.release(name);
    try {
      rmSync(join(this.folder, name), { force: true });
      this.handed.delete(name);
    } catch {
      this.handed.add(name);
    }
  }

  private release(name: string): void {
    this.heldCharacters -= this.held.get(name)?.message?.length ?? 0;
    this.held.delete(name);
  }

  /** The count of what did not fit is closed under a name of its own, and read next time, when its writers have done. */
  private filesOfNotes(): string[] {
    const names = readdirSync(this.folder);
    if (names.includes(OVERFLOW))
      renameSync(join(this.folder, OVERFLOW), join(this.folder, `${OVERFLOW}-${randomUUID()}`));
    return names.filter((name) => name.endsWith('.json') || name.startsWith(`${OVERFLOW}-`));
  }

  private read(name: string): Note[] {
    const [held, file] = [this.held.get(name), join(this.folder, name)];
    if (held) return [held];
    try {
      if (!name.startsWith(OVERFLOW)) return [Object(JSON.parse(readFileSync(file, 'utf8').trim())) as Note];
      const { size, mtimeMs } = statSync(file);
      return [{ kind: 'overflow', id: name, calls: size, time: Math.floor(mtimeMs), until: Math.floor(mtimeMs) }];
    } catch (error) {
      // Only a loss of power, or an edit, leaves half a note.
      if (error instanceof SyntaxError) this.forget(name);
      return [];
    }
  }
}
