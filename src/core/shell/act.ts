// What a call does, as far as its text shows.
import type { Place } from '../call/action';
import { homeOf, type Resolved, resolveFrom } from './paths';

export interface Command {
  /** The program and its arguments. They may have gaps, which glob.ts defines. */
  words: string[];
  /** As it was written. */
  text: string;
  /** Another command answers for it in `runs only`: it only passes one on, as `timeout` does, or `npx` started it. */
  isCovered: boolean;
}

/** `removes` also changes all that lies below the path. */
export type Access = 'names' | 'writes' | 'removes';

export interface PathUse {
  path: Resolved;
  access: Access;
  /** The command or the file tool's path, as it was written. */
  text: string;
  /** False if this is the path only where a `cd` failed or a variable turns out to be an option. */
  isSure: boolean;
}

export interface Directory {
  path: Resolved;
  isSure: boolean;
}

const STREAM = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/[\d\ufdd0]+)$/;

export const isStream = (path: string): boolean => STREAM.test(path);

export class Act {
  isShell = false;
  readonly commands: Command[] = [];
  readonly paths: PathUse[] = [];
  /** The first piece that could do anything at all, such as `eval "$x"`. */
  unknown?: string;
  /** The first piece that redirects into a file or sets a variable of the environment. */
  sideEffect?: string;
  private readonly home?: string;

  constructor(readonly place: Place) {
    this.home = homeOf(place);
  }

  resolve(path: string, from: Directory[]): Directory[] {
    return from.map((directory) => ({ ...directory, path: resolveFrom(directory.path, path, this.home) }));
  }

  use(path: string, access: Access, from: Directory[], text: string, isSure = true): void {
    if (path === '' || isStream(path)) return;
    for (const each of this.resolve(path, from)) {
      this.paths.push({ path: each.path, access, text, isSure: isSure && each.isSure });
    }
  }
}
