import { useMemo } from 'react';
import { type Webhook, WEBHOOKS_SETTING } from '../../connections/webhooks/webhook';
import { createSetting } from '../kit/setting';

export const webhooks = createSetting<Webhook[]>(WEBHOOKS_SETTING, []);

/** The names that have an address. */
export function useWebhookNames(): string[] {
  const all = webhooks.useValue();
  return useMemo(() => all.map(({ name }) => name), [all]);
}
