import { relayTransport } from '../../client/relay';
import { stringifyExact } from '../../core/call/exact-json';
import { parseExact } from '../../core/call/intake';

/** The way to the tab, on which a number keeps every digit. */
export const studioAt = (home: string) => relayTransport(home, { parse: parseExact, stringify: stringifyExact });
