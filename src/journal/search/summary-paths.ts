import { isObject } from '../../core/call/json';
import { ANY_INDEX, type Path } from '../../core/call/path';

/** An object keyed by ids has a path for every id, so a summary lists only so many for an operation. */
const MOST_PATHS = 500;
const DEEPEST = 12;

/** The arguments that the calls of one operation had. */
export interface OperationPaths {
  operation: string;
  calls: number;
  /** How many are recorded as successes, though their answer reads as an error. Absent if none. */
  errorAnswers?: number;
  /** Every path to a value, lists and objects too, with the number of calls that had it. */
  paths: [path: Path, calls: number][];
  /** False when there were more paths, or deeper ones, than are listed. */
  complete: boolean;
}

interface Branch {
  calls: number;
  lastCall: number;
  children: Map<string | number, Branch>;
}

/** Gathers the argument paths of one operation's calls. */
export class PathTally {
  #root: Branch = newBranch();
  #calls = 0;
  #errorAnswers = 0;
  #size = 0;
  #complete = true;

  add(...versions: unknown[]): void {
    this.#calls++;
    for (const args of versions) if (isObject(args)) this.#walk(this.#root, args, 0);
  }

  noteErrorAnswer(): void {
    this.#errorAnswers++;
  }

  result(operation: string): OperationPaths {
    return {
      operation,
      calls: this.#calls,
      errorAnswers: this.#errorAnswers || undefined,
      paths: [...pathsUnder(this.#root, [])],
      complete: this.#complete,
    };
  }

  #walk(branch: Branch, value: unknown, depth: number): void {
    if (Array.isArray(value)) for (const item of value) this.#step(branch, ANY_INDEX, item, depth);
    else if (isObject(value)) for (const key of Object.keys(value)) this.#step(branch, key, value[key], depth);
  }

  #step(parent: Branch, key: string | number, value: unknown, depth: number): void {
    let branch = parent.children.get(key);
    if (!branch) {
      if (this.#size === MOST_PATHS || depth === DEEPEST) {
        this.#complete = false;
        return;
      }
      branch = newBranch();
      parent.children.set(key, branch);
      this.#size++;
    }
    if (branch.lastCall !== this.#calls) branch.calls++;
    branch.lastCall = this.#calls;
    this.#walk(branch, value, depth + 1);
  }
}

function newBranch(): Branch {
  return { calls: 0, lastCall: 0, children: new Map() };
}

function* pathsUnder(branch: Branch, above: Path): Generator<OperationPaths['paths'][number]> {
  for (const [key, child] of branch.children) {
    const path = [...above, key];
    yield [path, child.calls];
    yield* pathsUnder(child, path);
  }
}
