// Reading one message of any format.
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { MESSAGE_FORMATS } from './formats';
import { langchainMessage } from './formats/langchain';
import { isCallItem, isResultItem } from './formats/openai-responses';
import { asTime, wordsOf } from './members';
import type { Run } from './transcript';
import { reportInText, reportUnread } from './unknown-shapes';

const OTHER_ITEMS: (Json | undefined)[] = ['mcp_approval_request', 'function_call_result', 'computer_call_result'];

export function isMessage(value: Json | undefined): value is JsonObject {
  if (!isObject(value)) return false;
  if (typeof value.role === 'string' && ['content', 'tool_calls', 'function_call', 'parts'].some((key) => key in value))
    return true;
  // Cursor's events have a type that ends like a call item's.
  if (isObject(value.tool_call) && 'subtype' in value) return false;
  return (
    isCallItem(value) ||
    isResultItem(value) ||
    OTHER_ITEMS.includes(value.type) ||
    langchainMessage(value) !== undefined
  );
}

export const timeOf = (value: JsonObject) =>
  asTime(value.timestamp ?? value.created_at ?? value.createdAt ?? value.created ?? value.time ?? value.ts);

/** `lineTime` is that of the line which holds only this message. */
export function readMessage(given: JsonObject, run: Run, lineTime?: number): void {
  const message = langchainMessage(given) ?? given;
  const said = message.role === 'user' ? wordsOf(message.content ?? message.parts) : '';
  if (message.role === 'assistant' || message.role === 'model' || said !== '') run.moveOn();
  if (said !== '') {
    run.hear(said);
    run.request(message.content ?? message.parts);
  }
  const time = timeOf(message) ?? lineTime;
  const before = run.calls;
  MESSAGE_FORMATS.some((format) => format.read(message, run, time));
  if (message.role === 'tool') return;
  if (message.role === 'assistant' && run.calls === before) reportInText(run.transcript, wordsOf(message.content));
  // Where `tool_calls` are listed, the content may only repeat them.
  reportUnread(
    run.transcript,
    message.tool_calls && run.calls > before ? message.tool_calls : message,
    run.calls - before,
  );
}
