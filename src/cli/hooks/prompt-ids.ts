// A prompt's words go only to the tab. Its id is noted here first, as an empty file, so that the session's next call can
// name it, and the tab can tell if the words never came.
import { mkdirSync, rmSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nameFor, namesIn, newName, unlessGone } from './allowed-calls';

/** Long enough for a session to be resumed. */
const FORGOTTEN_MS = 30 * 24 * 60 * 60_000;

export class PromptIds {
  private readonly sessions: string;
  private readonly folder: string;

  constructor(home: string, agent: string, run: string) {
    this.sessions = join(home, 'prompts');
    this.folder = join(this.sessions, nameFor(agent, run));
  }

  add(): string {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const id = newName();
    writeFileSync(join(this.folder, id), '', { mode: 0o600 });
    return id;
  }

  /** Those that no call has carried yet, oldest first. Undefined if no hook has heard any prompt of this session. */
  list(): string[] | undefined {
    return namesIn(this.folder);
  }

  remove(ids: string[]): void {
    for (const id of ids) unlessGone(() => unlinkSync(join(this.folder, id)));
  }

  endSession(): void {
    if (this.list()?.length === 0) rmSync(this.folder, { recursive: true, force: true });
    for (const name of namesIn(this.sessions) ?? []) {
      const folder = join(this.sessions, name);
      const changed = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - changed > FORGOTTEN_MS) rmSync(folder, { recursive: true, force: true });
    }
  }
}
