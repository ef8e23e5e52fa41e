import { coalesced, listen } from '../../storage/indexeddb/changes';
import {
  deliveriesUnderWay,
  dropLateQuestions,
  failWaiting,
  forgetDelivery,
  firstInLine,
  type Queued,
  storeDelivery,
} from '../../storage/indexeddb/outbox';
import { TEST_SEQ } from '../../storage/indexeddb/outbox-delivery';
import { messageFor } from './payload';
import { LONGEST_HOLD_MS, post, progressAfter } from './post';
import { holdAddress, readWebhooks, type Webhook, WEBHOOKS_SETTING } from './webhook';

const PACE_MS = 1000;
const LONGEST_SLEEP_MS = 60_000;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Works the outbox from whichever tab holds the lock. When that tab closes, the next takes over. */
export function startDeliveryQueue(): void {
  void navigator.locks.request('okay-guard:outbox', async () => {
    await settleInterrupted();
    // The tab before this one may have posted a moment ago.
    await pause(PACE_MS);
    listen('outbox', wake);
    listen(`setting:${WEBHOOKS_SETTING}`, wake);
    wake();
    await new Promise(() => undefined);
  });
}

/** A post that was under way when its tab closed is not known to have left, so it is made again. */
async function settleInterrupted(): Promise<void> {
  for (const delivery of await deliveriesUnderWay()) {
    const note = 'The tab closed while this was being sent, so it may not have arrived.';
    await storeDelivery({ ...delivery, ...progressAfter({ result: 'retry', note }, delivery.attempts, Date.now()) });
  }
}

/** Addresses with a post under way, or one that ended less than a second ago. Each goes at its own pace. */
const busy = new Set<string>();
let alarm: ReturnType<typeof setTimeout> | undefined;

const wake = coalesced(async () => {
  // What was read about an address is stale if its post ended during the reading.
  const wasBusy = new Set(busy);
  wakeIn(LONGEST_SLEEP_MS);
  await dropLateQuestions();
  const [webhooks, firsts] = await Promise.all([readWebhooks(), firstInLine()]);
  let soonest = LONGEST_SLEEP_MS;
  for (const delivery of firsts) {
    const webhook = webhooks.find(({ name }) => name === delivery.webhook);
    if (!webhook) {
      await failWaiting(delivery.webhook, 'This webhook had no address. Add it in Settings, then send again.');
    } else if (!wasBusy.has(webhook.url) && !busy.has(webhook.url)) {
      const wait = Math.max(delivery.due, webhook.heldUntil ?? 0) - Date.now();
      // A longer wait was set by a clock that was ahead.
      if (wait > 0 && wait <= LONGEST_HOLD_MS) soonest = Math.min(soonest, wait);
      else void occupy(webhook, delivery);
    }
  }
  wakeIn(soonest);
});

function wakeIn(ms: number): void {
  clearTimeout(alarm);
  alarm = setTimeout(wake, ms);
}

async function occupy(webhook: Webhook, delivery: Queued): Promise<void> {
  busy.add(webhook.url);
  await deliver(webhook, delivery).catch(reportError);
  await pause(PACE_MS);
  busy.delete(webhook.url);
  wake();
}

async function deliver(webhook: Webhook, delivery: Queued): Promise<void> {
  const attempts = delivery.attempts + 1;
  await storeDelivery({ ...delivery, state: 'sending', attempts });
  const posted = await post(webhook, messageFor(delivery, webhook.format));
  if (posted.holdMs) await holdAddress(webhook.url, Date.now() + posted.holdMs);

  // Someone is watching a test, and wants to hear of its first failure.
  const result = delivery.seq === TEST_SEQ && posted.result === 'retry' ? 'failed' : posted.result;
  const progress = progressAfter({ ...posted, result }, attempts, Date.now());
  if (result === 'delivered' && delivery.question) return forgetDelivery(delivery.id);
  await storeDelivery({ ...delivery, ...progress, line: result === 'delivered' ? undefined : delivery.line });
}
