// What only the current span of OpenAI Agents shows. The SDK has one whether or not tracing is on.

interface SpanError {
  data?: { tool_name?: string };
}

interface Span {
  setError: (error: SpanError) => void;
  spanData: { type: string };
  previousSpan?: Span;
}

interface Context {
  span?: Span;
}

interface ContextStorage {
  getStore: () => Context | undefined;
  run: <R>(context: Context, work: () => R) => R;
}

/** Where every copy of the SDK in a program keeps its context. */
const STORAGE = Symbol.for('openai.agents.core.asyncLocalStorage');

const contextStorage = () => Reflect.get(globalThis, STORAGE) as ContextStorage | undefined;

/** Whether the agent that is starting was started by another's tool. */
export function isInsideTool(): boolean {
  let span = contextStorage()?.getStore()?.span;
  while (span && span.spanData.type !== 'function') span = span.previousSpan;
  return span !== undefined;
}

/**
 * Runs `invoke`, and calls `onFailure` if the SDK catches a failure of the tool in it. The SDK then gives the words of
 * the tool's `errorFunction` as if they were the result, and the one sign is an error set on the span.
 */
export function watchForFailure<R>(tool: string, onFailure: () => void, invoke: () => R): R {
  const storage = contextStorage();
  const context = storage?.getStore();
  const span = context?.span;
  if (!storage || !span) return invoke();
  const setError = (error: SpanError) => {
    if (error.data?.tool_name === tool) onFailure();
    span.setError(error);
  };
  // Calls that run side by side may share a span, so each gets a view of its own. A span's fields are private to it.
  const view = new Proxy(span, {
    get(_, key) {
      const member: unknown = key === 'setError' ? setError : Reflect.get(span, key);
      return typeof member === 'function' ? (member.bind(span) as unknown) : member;
    },
    set: (_, key, value) => Reflect.set(span, key, value),
  });
  return storage.run({ ...context, span: view }, invoke);
}
