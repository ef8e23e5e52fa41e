// This window's end of `okay-guard/client` in another page. Such a page is told only the answers to its own messages.
import { z } from 'zod/mini';
import { MESSAGE_BYTES } from '../../../client/messages';
import type { FromStudio } from '../../../client/window-frames';
import { acceptedPages, acceptPage, isAccepted, type PageAgent } from './pages-store';
import { answerMessage, refusal } from './answer-message';

const LOOK_FOR_CLOSED_MS = 1000;
const WITHDRAWN = 'The user withdrew this page in the studio, so the call was not let through.';

const name = z.string().check(z.maxLength(200));
const Message = z.object({ okayGuard: z.enum(['hello', 'ask', 'report', 'end']), n: name, id: name, body: z.string() });
const Gone = z.object({ okayGuard: z.literal('gone'), n: name });
const Named = z.object({ agent: name.check(z.minLength(1)) });

interface UnderWay {
  source: Window;
  gone: AbortController;
  /** Set once it is accepted. */
  page?: PageAgent;
}

/** By origin and name, so that no page can withdraw another's. */
const underWay = new Map<string, UnderWay>();

setInterval(() => {
  for (const { source, gone } of underWay.values()) if (source.closed) gone.abort();
}, LOOK_FOR_CLOSED_MS);

acceptedPages.subscribe(() => {
  for (const { page, gone } of underWay.values()) if (page && !isAccepted(page)) gone.abort(WITHDRAWN);
});

function agentIn(body: string): string | undefined {
  try {
    return Named.parse(JSON.parse(body)).agent;
  } catch {
    return undefined;
  }
}

async function answer(message: z.infer<typeof Message>, origin: string, entry: UnderWay): Promise<string> {
  const { okayGuard: kind, id, body } = message;
  const refuse = (refused: 'malformed' | 'forbidden', why: string) =>
    refusal(kind === 'hello' ? 'end' : kind, id, refused, why);
  const notAccepted = `The user has not accepted ${origin} under this agent's name in okay-guard's window.`;
  if (body.length > MESSAGE_BYTES) return refuse('malformed', 'The message is larger than 16 MiB.');
  if (kind === 'hello' || kind === 'ask') {
    const agent = agentIn(body);
    if (agent === undefined) return refuse('malformed', '`agent` must be a text of 1 to 200 characters.');
    if (!(await acceptPage({ origin, agent }, entry.gone.signal))) return refuse('forbidden', notAccepted);
    entry.page = { origin, agent };
  }
  if (kind === 'hello') return '{}';
  await acceptedPages.ready;
  const agents = acceptedPages.get().flatMap((page) => (page.origin === origin ? [page.agent] : []));
  if (agents.length === 0) return refuse('forbidden', notAccepted);
  const path = { gone: entry.gone.signal, isOpen: () => !entry.source.closed };
  return answerMessage({ type: kind, id, body }, { via: origin, agents }, path);
}

export async function hearPage({ data, origin, source }: MessageEvent<unknown>): Promise<void> {
  const withdrawn = Gone.safeParse(data).data;
  if (withdrawn) underWay.get(`${origin} ${withdrawn.n}`)?.gone.abort();
  const message = Message.safeParse(data).data;
  if (!message || !source) return;
  const key = `${origin} ${message.n}`;
  if (underWay.has(key)) return;
  const entry = { source: source as Window, gone: new AbortController() };
  underWay.set(key, entry);
  const body = await answer(message, origin, entry).finally(() => underWay.delete(key));
  entry.source.postMessage({ okayGuard: 'answer', n: message.n, body } satisfies FromStudio, origin);
}
