// Each hook is a process of its own, so a call that was allowed and has not ended yet is noted in a file. That lets
// the hook after it, and an `okay-guard mcp` that sees the same call, find its id. A file holds no arguments.
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from '../replace-file';
import { sha256Hex } from '../../client/notes';
import { jsonText } from '../../core/journal/canonical';
import type { Json } from '../../core/call/json';

interface AllowedCall {
  id: string;
  agent: string;
  run: string;
  operation: string;
  /** The agent's own id for it, if it has one. */
  callId?: string;
  /** Of the arguments that were allowed. */
  fingerprint: string;
}

export type NotedCall = AllowedCall & { file: string };

/** A call that the agent's own prompt has held for longer than this is asked about again by `okay-guard mcp`. */
const CLAIM_MS = 10 * 60_000;
const FORGOTTEN_MS = 24 * 60 * 60_000;
const CLAIMED = '.claimed';

export const fingerprintOf = (value: Json) => sha256Hex(jsonText(value));

/** One name for these texts, fit for a file or a call's id. It is their hash only if they are long. */
export function nameFor(...texts: string[]): string {
  const plain = texts.map(encodeURIComponent).join('+');
  return plain.length <= 200 ? plain : fingerprintOf(texts);
}

/** It begins with the time, so that names sort oldest first. */
export const newName = () => `${Date.now()}-${process.pid}-${Math.random().toString(36).slice(2)}`;

const ageOf = (name: string) => Date.now() - parseInt(name);

/** Undefined if the file is not there, as when another process has just taken it. */
export function unlessGone<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Sorted. Undefined if there is no such folder. */
export const namesIn = (folder: string) => unlessGone(() => readdirSync(folder))?.sort();

export class AllowedCalls {
  private readonly folder: string;

  constructor(home: string) {
    this.folder = join(home, 'calls');
  }

  add(call: AllowedCall): void {
    writePrivateFile(join(this.folder, `${newName()}.json`), call);
  }

  /** One agent's, oldest first. */
  of(agent: string): NotedCall[] {
    return (namesIn(this.folder) ?? []).flatMap((file) => {
      if (ageOf(file) > FORGOTTEN_MS) rmSync(join(this.folder, file), { force: true });
      const text = file.endsWith('.new') ? undefined : unlessGone(() => readFileSync(join(this.folder, file), 'utf8'));
      const call = text ? (JSON.parse(text) as AllowedCall) : undefined;
      return call?.agent === agent ? { ...call, file } : [];
    });
  }

  /** True for only one of the processes that try. */
  remove({ file }: NotedCall): boolean {
    return unlessGone(() => (rmSync(join(this.folder, file)), true)) ?? false;
  }

  /** The id under which a hook has just had this very call allowed. Each is given out once. */
  claim(agent: string, operation: string, args: Json): string | undefined {
    const fingerprint = fingerprintOf(args);
    return this.of(agent)
      .filter((call) => call.operation === operation && call.fingerprint === fingerprint)
      .filter(({ file }) => !file.endsWith(CLAIMED) && ageOf(file) < CLAIM_MS)
      .findLast(({ file }) =>
        unlessGone(() => (renameSync(join(this.folder, file), join(this.folder, file + CLAIMED)), true)),
      )?.id;
  }
}
