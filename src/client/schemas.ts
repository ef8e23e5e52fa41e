// An approver's changed arguments reach a tool after its framework has checked the model's, so they are checked here.
import { isBlocked } from './blocked.js';
import { toJson } from './transport.js';

interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[];
}

type Awaitable<T> = T | PromiseLike<T>;

/** What the AI SDK takes as `inputSchema`: a Standard Schema such as Zod's, its own kind, or a function for one. */
export type AiSdkSchema =
  | { '~standard': { validate: (value: unknown) => Awaitable<{ value?: unknown; issues?: readonly Issue[] }> } }
  | { validate?: (value: unknown) => Awaitable<{ success: true; value: unknown } | { success: false; error: Error }> }
  | (() => AiSdkSchema);

function describeIssue({ message, path = [] }: Issue): string {
  const place = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
  return place ? `${place}: ${message}` : message;
}

/** Gives what the tool would get for `args`, or throws why they do not fit. */
export async function parseAsAiSdk(schema: AiSdkSchema | undefined, args: unknown): Promise<unknown> {
  if (schema && '~standard' in schema) {
    const { value, issues } = await schema['~standard'].validate(args);
    if (issues) throw new Error(issues.map(describeIssue).join('; '));
    return value;
  }
  if (typeof schema === 'function') return parseAsAiSdk(schema(), args);
  const result = (await schema?.validate?.(args)) ?? { success: true, value: args };
  if (!result.success) throw result.error;
  return result.value;
}

/** The schema of a tool's output, which a block fits too. */
export function orBlocked(schema: AiSdkSchema): AiSdkSchema {
  if ('~standard' in schema) {
    const standard = schema['~standard'];
    const validate: typeof standard.validate = (value) => (isBlocked(value) ? { value } : standard.validate(value));
    // Under Zod's name, the SDK would use more of the schema than the standard has.
    const own = { ...standard, vendor: 'okay-guard', validate };
    return { '~standard': own };
  }
  if (typeof schema === 'function') return () => orBlocked(schema());
  const { validate } = schema;
  return {
    ...schema,
    validate: validate && ((value) => (isBlocked(value) ? { success: true, value } : validate(value))),
  };
}

/** The same as `parseAsAiSdk` for LangChain, whose check is inside a tool's `call`. So a copy of the tool that does nothing is called. */
export async function parseAsLangChain(tool: object, args: unknown): Promise<unknown> {
  let parsed: unknown;
  const idle = Object.assign(Object.create(tool) as { call: (args: unknown, config: object) => Promise<unknown> }, {
    callbacks: undefined,
    responseFormat: 'content',
    verboseParsingErrors: true,
    _call: (input: unknown) => void (parsed = input),
  });
  await idle.call(args, { runName: 'okay-guard: check of changed arguments' });
  return parsed;
}

const inOrder = (_: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
    : value;

/** Throws if a schema has dropped, added or transformed a member: the tool would not get what was decided. */
export function requireUnaltered(approved: unknown, parsed: unknown): void {
  const members = (value: unknown) => JSON.parse(toJson(Object(value)), inOrder) as Record<string, unknown>;
  const [before, after] = [members(approved), members(parsed)];
  const altered = Object.keys({ ...before, ...after }).filter((name) => toJson(before[name]) !== toJson(after[name]));
  if (altered.length > 0) throw new Error(`Its schema would drop, add or alter ${altered.join(', ')}.`);
}
