// What is known at one point of a script: where it may be, and which variables have a value that its text shows.
import { once } from '../policy/once';
import type { Directory } from './act';
import type { Budget } from './budget';
import type { Resolved } from './paths';

export interface State {
  budget: Budget;
  directories: Directory[];
  variables: ReadonlyMap<string, string>;
  /** Where it was before its last change of directory, and whether that was a `pushd`. */
  previous?: Directory[];
  wasPushed?: boolean;
}

/** The state after a command, if it succeeded and if it failed. */
export interface Ends {
  ok: State;
  failed: State;
}

export const ANYWHERE: Directory = { path: { from: 'anywhere', up: 0, names: [] }, isSure: true };
const MOST_DIRECTORIES = 8;
const MOST_VARIABLES = 100;
const LONGEST_VALUE = 10_000;

export const always = (state: State): Ends => ({ ok: state, failed: state });

const keyOfPath = once(({ from, up, names }: Resolved) => `${from} ${up} ${names.join('/')}`);
export const keyOf = ({ path }: Directory): string => keyOfPath(path);

/** What is known if either state may be the real one. */
export function either(a: State, b: State): State {
  if (a === b) return a;
  a.budget.spend(a.variables.size / 20);
  const all = [...a.directories, ...b.directories].toSorted((x, y) => Number(x.isSure) - Number(y.isSure));
  const directories = [...new Map(all.map((each) => [keyOf(each), each])).values()];
  // The way back is known if both agree on it, or if they differ only where a `cd` failed.
  const isAside = (state: State) => !state.previous && state.directories.every(({ isSure }) => !isSure);
  const way = a.previous === b.previous || isAside(b) ? a : isAside(a) ? b : undefined;
  return {
    budget: a.budget,
    directories: directories.length > MOST_DIRECTORIES ? [ANYWHERE] : directories,
    previous: way?.previous,
    wasPushed: way?.wasPushed,
    variables:
      a.variables === b.variables
        ? a.variables
        : new Map([...a.variables].filter(([name, value]) => b.variables.get(name) === value)),
  };
}

export const after = ({ ok, failed }: Ends): State => either(ok, failed);

/** Without a value, the variable is no longer known. */
export function assign(state: State, name: string, value?: string): State {
  state.budget.spend(state.variables.size / 20);
  const variables = new Map(state.variables);
  variables.delete(name);
  if (value && value.length <= LONGEST_VALUE && variables.size < MOST_VARIABLES) variables.set(name, value);
  return { ...state, variables };
}
