import type { Step } from '../requests.js';
import type { Blocked } from '../blocked.js';
import type { CallOptions } from '../types.js';

export interface ToolCallOptions extends CallOptions {
  /** Tells a result by which the framework itself says that the tool failed. */
  failedInFramework?: (result: unknown) => boolean;
  /** Tells a result which means that the work was paused, to be run again later. */
  paused?: (result: unknown) => boolean;
}

/** What a framework's wrapper is given by the guard. */
export interface Host {
  call<A, R>(operation: string, args: A, work: (args: A) => R, options: ToolCallOptions): Promise<Awaited<R> | Blocked>;
  /** Whether a tool of this name is among those being guarded. */
  guards(name: unknown): boolean;
  /** Takes the user's new messages from the conversation. */
  read(steps: Step[]): void;
}

export const membersOf = (value: unknown) => Object(value) as Partial<Record<string, unknown>>;

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The words of a message's content, which is a text or a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  const parts = listOf(content).map(membersOf);
  return parts.flatMap(({ type, text }) => (type === 'text' ? [text] : [])).join('\n');
}

/** Whether a tool's result, as a value or as JSON text, is the guard's own block. That call may have reached no tab. */
export const showsBlock = (result: unknown) =>
  typeof result === 'string' ? result.includes('"by":"okay-guard"') : membersOf(result).by === 'okay-guard';

/** A copy that keeps its class. */
export const copyOf = <T extends object>(tool: T, changes: Partial<T>): T =>
  Object.assign(Object.create(Object.getPrototypeOf(tool) as object) as T, tool, changes);
