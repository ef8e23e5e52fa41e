// Asks the user, once, whether an origin may speak under an agent's name.
import { create } from 'zustand';
import { createSetting } from '../../kit/setting';

export interface PageAgent {
  origin: string;
  agent: string;
}

/** So that a page cannot bury the studio in requests. */
const MOST_REQUESTS = 3;
const MOST_WAITING = 200;
const LONGEST_WAIT_MS = 120_000;

const samePage = (one: PageAgent, other: PageAgent) => one.origin === other.origin && one.agent === other.agent;

/** Each origin that the user has accepted, once for each agent name that it may speak under. */
export const acceptedPages = createSetting<PageAgent[]>('accepted-pages', []);

export const isAccepted = (page: PageAgent) => acceptedPages.get().some((other) => samePage(page, other));

/** The messages that wait in this tab for their page to be accepted. */
export const useWaitingPages = create<(PageAgent & { end: (accepted: boolean) => void })[]>(() => []);

/** Not asked about again until this tab is reloaded. */
const refusedOrigins = new Set<string>();

export function distinctPages(pages: PageAgent[]): PageAgent[] {
  return pages.filter((page, index) => pages.findIndex((other) => samePage(page, other)) === index);
}

export function turnAway(origin: string): void {
  refusedOrigins.add(origin);
  for (const page of useWaitingPages.getState()) if (page.origin === origin) page.end(false);
}

export function withdrawPage(page: PageAgent): Promise<void> {
  return acceptedPages.update((pages) => pages.filter((other) => !samePage(page, other)));
}

acceptedPages.subscribe(() => {
  for (const page of useWaitingPages.getState()) if (isAccepted(page)) page.end(true);
});

/** Resolves with whether the page is accepted, after asking the user if need be. */
export async function acceptPage(page: PageAgent, gone: AbortSignal): Promise<boolean> {
  await acceptedPages.ready;
  if (isAccepted(page)) return true;
  const waiting = useWaitingPages.getState();
  const crowded = distinctPages([...waiting, page]).length > MOST_REQUESTS || waiting.length >= MOST_WAITING;
  if (gone.aborted || crowded || refusedOrigins.has(page.origin)) return false;
  return new Promise((resolve) => {
    const end = (accepted: boolean) => {
      useWaitingPages.setState((all) => all.filter((each) => each.end !== end), true);
      resolve(accepted);
    };
    useWaitingPages.setState([...waiting, { ...page, end }], true);
    gone.addEventListener('abort', () => end(false));
    setTimeout(() => end(false), LONGEST_WAIT_MS);
  });
}
