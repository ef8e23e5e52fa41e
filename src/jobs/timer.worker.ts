// A hidden page's timers may be a minute late. A worker's are not.
const LOOK_EVERY_MS = 500;

const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

export const api = {
  sleep,
  /** Resolves when the address answers with 204. */
  async untilAnswers(url: string): Promise<void> {
    do await sleep(LOOK_EVERY_MS);
    while ((await fetch(url).catch(() => undefined))?.status !== 204);
  },
};
