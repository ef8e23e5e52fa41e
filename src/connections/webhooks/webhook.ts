import { hostOf } from '../http/address';
import { readSetting, updateSetting } from '../../storage/indexeddb/settings';

export const WEBHOOKS_SETTING = 'webhooks';

/** A chat that needs a body of its own. Without one, the body is the record with a `text` for Slack. */
export type Format = 'discord' | 'teams';

/** A name that policies use, and where it leads. The URL is a secret: whoever has it can post there. */
export interface Webhook {
  name: string;
  url: string;
  /** The receiver allows CORS, so it gets `application/json` and its answer is read. */
  cors: boolean;
  format?: Format;
  /** Signs each message. Only a CORS receiver can be sent the headers. */
  secret?: string;
  /** The receiver asked, by Retry-After, to be sent nothing before this time. */
  heldUntil?: number;
}

export async function readWebhooks(): Promise<Webhook[]> {
  return (await readSetting<Webhook[]>(WEBHOOKS_SETTING)) ?? [];
}

/** Holds back every webhook that leads to `url`. */
export function holdAddress(url: string, heldUntil: number): Promise<void> {
  return updateSetting<Webhook[]>(WEBHOOKS_SETTING, (webhooks = []) =>
    webhooks.map((webhook) => (webhook.url === url ? { ...webhook, heldUntil } : webhook)),
  );
}

/** Enough of an address to tell it from others. Some receivers keep the secret in a long subdomain, not the path. */
export function hintOf(url: string): string {
  return `${hostOf(url).replace(/[^.]{13,}(?=\..+\.)/g, (label) => `${label.slice(0, 3)}…`)}/…`;
}

/** The format that an address is known to need. */
export function formatFor(url: string): Format | undefined {
  const { hostname = '', pathname = '' } = URL.canParse(url) ? new URL(url) : {};
  // Discord takes Slack's body at an address that ends in /slack.
  if (/(^|\.)discord(app)?\.com$/.test(hostname) && !pathname.endsWith('/slack')) return 'discord';
  return /\.(api\.powerplatform|logic\.azure|webhook\.office)\.com$/.test(hostname) ? 'teams' : undefined;
}

/** The addresses of Teams' old Office 365 connectors, which do not allow CORS. */
export function isOfficeConnector(url: string): boolean {
  return hostOf(url).endsWith('.webhook.office.com');
}
