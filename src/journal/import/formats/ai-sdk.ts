// Vercel's AI SDK: the parts of its model messages, and those of the messages that its UI hooks keep.
import { type Json, type JsonObject, objectsIn } from '../../../core/call/json';
import type { Result } from '../call';
import type { MessageFormat } from '../format';
import { asId, asObject, asText } from '../members';

const DENIED = 'The call was denied, and did not run.';

function resultOf(part: JsonObject, time?: number): Result {
  const { type, value, reason } = asObject(part.output);
  if (type === 'execution-denied') return { status: 'error', answer: reason, note: DENIED, time };
  const failed = part.type === 'tool-error' || part.isError === true || type === 'error-text' || type === 'error-json';
  const isWrapped = value !== undefined && /^(?:(?:error-)?(?:text|json)|content)$/.test(asText(type) ?? '');
  return {
    status: failed ? 'error' : 'ok',
    answer: isWrapped ? value : (part.output ?? part.result ?? part.error),
    time,
  };
}

/** A UI part holds both the call and how far it has come. */
function uiResultOf({ state, output, result, errorText }: JsonObject): Result | undefined {
  if (state === 'output-available' || state === 'result') return { status: 'ok', answer: output ?? result };
  if (state === 'output-error') return { status: 'error', answer: errorText };
  return state === 'output-denied' ? { status: 'error', note: DENIED } : undefined;
}

export const aiSdk: MessageFormat = {
  name: 'ai-sdk',
  title: 'Vercel AI SDK',
  read(message, run, time) {
    const given: Json | undefined = message.parts ?? message.toolInvocations ?? message.content;
    const parts = objectsIn(given).map((part) => asObject(part.toolInvocation ?? part));
    const own = parts.filter((part) => 'toolCallId' in part);
    for (const part of own) {
      const id = asId(part.toolCallId);
      const operation =
        asText(part.toolName) ?? /^tool-(.+)/.exec('state' in part ? (asText(part.type) ?? '') : '')?.[1];
      const request = { id, operation, arguments: part.input ?? part.args ?? part.rawInput, time };
      if ('state' in part || part.type === 'tool-call') run.call(this.name, request, uiResultOf(part));
      else if (part.type === 'tool-result' || part.type === 'tool-error') run.result(id, resultOf(part, time));
    }
    return message.role === 'tool' && (own.length > 0 || parts.some(({ type }) => type === 'tool-approval-response'));
  },
};
