import { hostOf, unreachable } from '../http/address';
import { dataOrText } from '../../core/call/data-or-text';
import { withoutKey } from '../http/key';
import { backoffMs, isTemporary, retryAfterMs } from '../http/retry';
import { stringifyExact } from '../../core/call/exact-json';
import { isObject, type Json } from '../../core/call/json';
import { formatDuration } from '../../core/call/wording';
import type { Dialect, Prompt, Turn } from './dialect';

interface ModelEndpoint {
  dialect: Dialect;
  url: string;
  key: string;
}

export type Asked = { ok: true; turn: Turn } | { ok: false; problem: string; retry?: { afterMs?: number } };

const ATTEMPTS = 5;
const LONGEST_WAIT_MS = 5 * 60_000;
const REPLY_WITHIN_MS = 10 * 60_000;

const CORS = 'it must allow this page’s origin (for Ollama, set OLLAMA_ORIGINS) and the header that carries the key';

const NO_KEY = 'Enter the API key in Settings. One that is not remembered is gone after a reload.';

const NEEDS_RESPONSES = 'Choose the API “OpenAI Responses” in Settings.';

const ADVICE = new Map([
  [401, 'Check the API key in Settings.'],
  [403, 'Check the API key in Settings, and that it may use this model.'],
  [404, 'Check the model’s name and URL in Settings.'],
]);

/** Asks for the next turn, and waits out rate limits and overloads. Aborting makes it return a failure at once. */
export async function askModel(
  endpoint: ModelEndpoint,
  prompt: Prompt,
  { signal, onWait }: { signal: AbortSignal; onWait: (problem: string, ms: number) => void },
): Promise<Asked> {
  for (let attempt = 1; ; attempt++) {
    const asked = await askOnce(endpoint, prompt, signal);
    if (asked.ok || !asked.retry) return asked;
    if (attempt === ATTEMPTS) return { ok: false, problem: `${asked.problem} It was tried ${ATTEMPTS} times.` };
    const ms = asked.retry.afterMs ?? backoffMs(attempt);
    if (ms > LONGEST_WAIT_MS) return { ok: false, problem: `${asked.problem} Try again in ${formatDuration(ms)}.` };
    onWait(asked.problem, ms);
    await pause(ms, signal);
  }
}

async function askOnce({ dialect, url, key }: ModelEndpoint, prompt: Prompt, signal: AbortSignal): Promise<Asked> {
  const target = new URL(url);
  target.pathname = dialect.path(target.pathname.replace(/\/+$/, ''));
  const host = hostOf(url);
  const late = AbortSignal.timeout(REPLY_WITHIN_MS);
  let response: Response;
  let answer: Json;
  try {
    response = await fetch(target, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...dialect.headers(key) },
      body: stringifyExact(dialect.body(prompt)),
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      // A redirect would carry `x-api-key` to a host that the user never named.
      redirect: 'error',
      signal: AbortSignal.any([signal, late]),
    });
    answer = withoutKey(dataOrText(await response.text()), key);
  } catch {
    const problem = late.aborted
      ? `${host} gave no reply in ${formatDuration(REPLY_WITHIN_MS)}.`
      : unreachable(url, CORS);
    return { ok: false, problem };
  }

  const turn = response.ok ? dialect.read(answer) : undefined;
  if (turn) return { ok: true, turn };
  const { message, code } = errorIn(answer);
  // OpenRouter reports a provider's failure inside an answer of status 200.
  const status = response.ok && typeof code === 'number' ? code : response.status;
  const said = message === '' ? '.' : `: “${message}”`;
  if (status < 300) {
    return { ok: false, problem: `${host} did not answer as this API does${said} Check the API and URL in Settings.` };
  }
  const usual = status === 401 && key === '' ? NO_KEY : ADVICE.get(status);
  const advice = message.includes('v1/responses') && !target.pathname.endsWith('/responses') ? NEEDS_RESPONSES : usual;
  const problem = `${host} answered HTTP ${status}${said} ${advice ?? ''}`.trim();
  if (!isTemporary(status) || code === 'insufficient_quota') return { ok: false, problem };
  return { ok: false, problem, retry: { afterMs: retryAfterMs(response.headers.get('retry-after'), Date.now()) } };
}

function errorIn(answer: Json): { message: string; code?: Json } {
  const [choice] = isObject(answer) && Array.isArray(answer.choices) ? answer.choices : [answer];
  const error = isObject(choice) ? (choice.error ?? choice) : choice;
  const { message, code } = isObject(error) ? error : { message: error, code: undefined };
  return { message: typeof message === 'string' ? message.trim().slice(0, 300) : '', code };
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', () => resolve(), { once: true });
  });
}
