// How a call of Codex's ended. In a rollout it says so only in the words that it gives the model, and in later events.
import { type Json, type JsonObject, objectsIn } from '../../../core/call/json';
import type { Request, Result } from '../call';
import { asId, asObject, asText, isFailingCode } from '../members';

const FAILED = new RegExp(
  [
    /aborted\b|execution error|unsupported (?:custom tool )?call|unable to |Script (?:failed|terminated)|approval policy is /,
    /failed (?:in sandbox|to )|\w+ (?:verification |handler |call )?failed\b|command timed out/,
    /[\w ]{1,40} (?:rejected(?: by|:)|blocked by )|user (?:rejected|cancelled)/,
  ]
    .map(({ source }) => `^(?:${source})`)
    .join('|'),
);
const RUNNING = /^(?:Process|Script) running with (?:session|cell) ID (\w+)/m;

/** Codex's own words come before the tool's. */
function headerOf(output: Json | undefined): string {
  const text = typeof output === 'string' ? output : (asText(objectsIn(output)[0]?.text) ?? '');
  return text.slice(0, 400).split(/^Output:/m)[0] ?? '';
}

export const NO_EXIT_CODE = 'The command ran, but its exit code is not in Codex’s transcript, so it may have failed.';

/** The exit code in the words that Codex gave the model about a command. */
export function exitCodeInOutput(output: Json | undefined): number | undefined {
  const [, code] =
    (typeof output === 'string' && output.startsWith('{"output":')
      ? /"exit_code": ?(-?\d+)/.exec(output.slice(-200))
      : /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(headerOf(output))) ?? [];
  return code === undefined ? undefined : Number(code);
}

export function saysFailure(output: Json | undefined): boolean {
  return isFailingCode(exitCodeInOutput(output)) || FAILED.test(headerOf(output));
}

/** The id under which the model can ask again about a command or a script that has not ended. */
export const runningAs = (output: Json | undefined) => RUNNING.exec(headerOf(output))?.[1];

function pathOf(place: Json | undefined): string | undefined {
  const text = asText(place);
  if (!text?.startsWith('file://')) return text;
  return new URLSearchParams(`=${text.slice(7).replace(/[&+]/g, encodeURIComponent)}`)
    .get('')
    ?.replace(/^\/(?=[A-Z]:)/i, '');
}

/** How an item ended, or undefined if it has not. */
export function itemResult(item: JsonObject, time?: number): Result | undefined {
  if (item.status === 'in_progress') return undefined;
  const failed =
    item.status === 'failed' ||
    item.status === 'declined' ||
    isFailingCode(item.exit_code) ||
    item.success === false ||
    asObject(item.result).isError === true ||
    'Err' in asObject(item.result) ||
    asObject(asObject(item.result).Ok).isError === true;
  return { status: failed ? 'error' : 'ok', answer: item.error ?? item.result ?? item.aggregated_output, time };
}

/** A call that a script made in code mode, as the model would have made it by itself. */
export function innerRequest(item: JsonObject): Request | undefined {
  const { type, command } = item;
  const id = asId(item.id);
  if (type === 'McpToolCall')
    return { id, operation: asText(item.tool), service: asText(item.server), arguments: item.arguments };
  if (type === 'FileChange') return { id, operation: 'apply_patch', arguments: { changes: item.changes ?? {} } };
  if (type !== 'CommandExecution') return undefined;
  const words = [command ?? ''].flat().map((word) => asText(word) ?? '');
  const cmd = words.length === 3 && /^-(?:l?c|Command)$/.test(words[1] ?? '') ? words[2] : words.join(' ');
  return { id, operation: 'exec_command', arguments: { cmd: cmd ?? '' }, workdir: pathOf(item.cwd) };
}
