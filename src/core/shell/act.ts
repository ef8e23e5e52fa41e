// What a call does, as far as its text shows.
import type { Place } from '../call/action';
import type { Arguments } from './arguments';
import { Budget, TooLong } from './budget';
import type { Invocation } from './effects/invocation';
import type { Found } from './effects/targets';
import { pathsInPatch } from './patch-paths';
import { homeOf, type Resolved, resolveFrom } from './paths';

export interface Command {
  /** The program and its arguments. They may have gaps, which glob.ts defines. */
  words: string[];
  /** As it was written. */
  text: string;
  /** Another command answers for it in `runs only`: it only passes one on, as `timeout` does, or `npx` started it. */
  isCovered: boolean;
  /** The command that it starts is listed too. */
  isWrapper: boolean;
  directories: Directory[];
  /** Its standard input, if that is a here-document or a file. */
  input?: { text: string } | 'file';
  /** The files that it is redirected into, as they were written. */
  outputs?: string[];
  /** The variables that are set for it alone, each as `NAME=value`. */
  environment?: string[];
  /** The commands just before and after it in a pipeline. */
  fedBy?: Command;
  feeds?: Command;
  /** Kept by `usePaths` and by `invocationOf`. */
  read?: Arguments;
  invocation?: Invocation;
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
  /** The command that was given the path. A redirection and a file tool have none. */
  by?: Command;
}

export interface Directory {
  path: Resolved;
  isSure: boolean;
}

const STREAM = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/[\d\ufdd0]+)$/;

const NAMES_A_STEP = 4;

export const isStream = (path: string): boolean => STREAM.test(path);

export class Act {
  isShell = false;
  /** Whether the call is of a tool whose arguments say what it runs or touches. */
  isRead = false;
  /** Whether it is a file tool that gives only the names of files. */
  onlyLists = false;
  readonly commands: Command[] = [];
  readonly paths: PathUse[] = [];
  /** The addresses that a tool such as `WebFetch` opens. */
  readonly addresses: string[] = [];
  /** What a file tool writes, or what is typed into a running program. */
  content?: string;
  typed?: string;
  /** The first piece that could be made to do anything at all, such as `find $x`. */
  unknown?: string;
  /** The first such piece of which not even the program is in sight, such as `eval "$x"`. */
  untold?: string;
  /** The first piece that redirects into a file or sets a variable of the environment. */
  sideEffect?: string;
  /** The command whose paths are being read. */
  reading?: Command;
  /** Kept by `effectsOf`. */
  effects?: Found[];

  constructor(
    readonly place: Place,
    readonly budget = new Budget(),
  ) {}

  /** For further reading, with a budget of its own, that changes nothing for those who read this one. */
  copy(): Act {
    return Object.assign(new Act(this.place), this, { budget: new Budget() });
  }

  cannotTell(text: string): void {
    this.unknown ??= text;
    this.untold ??= text;
  }

  /** Does some of the reading. Past the budget, the rest of the call is unknown. */
  withinBudget(read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof TooLong)) throw error;
      this.cannotTell('a command that is too long to follow');
    }
  }

  resolve(given: string, from: Directory[]): Directory[] {
    return from.map(({ path: base, isSure }) => {
      this.budget.spendOn([given]);
      const path = resolveFrom(base, given, homeOf(this.place));
      this.budget.spendOn(path.names, NAMES_A_STEP);
      return { path, isSure };
    });
  }

  use(path: string, access: Access, from: Directory[], text: string, isSure = true): void {
    if (path === '' || isStream(path)) return;
    for (const each of this.resolve(path, from)) {
      this.paths.push({ path: each.path, access, text, isSure: isSure && each.isSure, by: this.reading });
    }
  }

  usePatch(patch: string | undefined, from: Directory[]): void {
    const paths = pathsInPatch(patch ?? '');
    if (paths.length === 0) this.cannotTell('a patch that names no file');
    this.content = patch;
    for (const path of paths) this.use(path, 'writes', from, path);
  }
}
