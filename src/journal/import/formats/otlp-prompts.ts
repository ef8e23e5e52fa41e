// The user's messages in a trace. The spans of its requests to a model hold them, where content was captured.
import { jsonIn } from '../../../core/call/intake';
import { type JsonObject, objectsIn } from '../../../core/call/json';
import { ensure } from '../../../core/policy/once';
import { asObject, asText } from '../members';

const MESSAGES = ['gen_ai.input.messages', 'ai.prompt.messages', 'gcp.vertex.agent.llm_request'];
/** OpenInference has an attribute for each member of each message. */
const FLAT_ROLE = /^llm\.input_messages\.\d+\.message\.role$/;

function messagesIn(attributes: JsonObject): JsonObject[] {
  const given = jsonIn(MESSAGES.map((key) => attributes[key]).find(Boolean) ?? null);
  if (given !== null) return objectsIn(asObject(given).contents ?? given);
  return Object.keys(attributes)
    .filter((key) => FLAT_ROLE.test(key))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((key) => ({ role: attributes[key] ?? null, content: attributes[key.replace(/role$/, 'content')] ?? null }));
}

function textOf({ content, parts }: JsonObject): string {
  const blocks = objectsIn(parts ?? content).filter(({ type = 'text' }) => type === 'text');
  return asText(content) ?? blocks.map((block) => asText(block.text ?? block.content) ?? '').join('\n');
}

/** What came in the user's name after the last result of a tool. */
function newPrompts(messages: JsonObject[]): string[] {
  const isResult = (message: JsonObject) => message.role === 'tool' || (message.role === 'user' && !textOf(message));
  return messages
    .slice(messages.findLastIndex(isResult) + 1)
    .filter(({ role }) => role === 'user')
    .map(textOf);
}

/** Only a trace's first prompts are surely the user's. Later ones may be a subagent's. */
export class TracePrompts {
  private readonly traces = new Map<string, { prompts: string[]; unused: string[]; inDoubt?: true }>();

  /** Give it the spans in the order of their starts. */
  note(trace: string, attributes: JsonObject): void {
    const prompts = newPrompts(messagesIn(attributes));
    if (prompts.length === 0) return;
    const first = ensure(this.traces, trace, () => ({ prompts, unused: [...prompts] }));
    if (first.prompts.at(-1) !== prompts.at(-1)) Object.assign(first, { inDoubt: true });
  }

  /** For the trace's next call. Undefined if it cannot be told what the user wrote before it. */
  take(trace: string): string[] | undefined {
    const found = this.traces.get(trace);
    return found?.inDoubt ? undefined : found?.unused.splice(0);
  }
}
