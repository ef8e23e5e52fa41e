// OpenAI Agents catches what a tool throws, and gives the words of its `errorFunction` as if they were the result. The
// one sign of that is an error set on the current span, which the SDK has whether or not tracing is on.

interface SpanError {
  data?: { tool_name?: string };
}

interface Context {
  span?: { setError: (error: SpanError) => void };
}

interface ContextStorage {
  getStore: () => Context | undefined;
  run: <R>(context: Context, work: () => R) => R;
}

/** Where every copy of the SDK in a program keeps its context. */
const STORAGE = Symbol.for('openai.agents.core.asyncLocalStorage');

/** Runs `invoke`, and calls `onFailure` if the SDK catches a failure of the tool in it. */
export function watchForFailure<R>(tool: string, onFailure: () => void, invoke: () => R): R {
  const storage = Reflect.get(globalThis, STORAGE) as ContextStorage | undefined;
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
