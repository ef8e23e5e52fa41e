// A record's members as short texts. In a damaged record, a member can be of any type.
import { formatNumber } from '../../core/call/wording';
import type { Draft } from '../../core/journal/record';

const LONGEST = 400;

/** A text as it is, and anything else as JSON. */
export const quote = (value: unknown, longest = LONGEST): string =>
  typeof value === 'string' ? shorten(value, longest) : shorten(jsonOf(value), longest);

export const quoteJson = (value: unknown): string => shorten(jsonOf(value), LONGEST);

/** `shop/create_refund`, whole, since figures are kept under it. */
export const operationOf = ({ action }: Draft): string => `${action.service}/${action.operation}`;

export function jsonOf(value: unknown): string {
  try {
    return value === undefined ? '(absent)' : JSON.stringify(value);
  } catch {
    return '(nested too deep to show)';
  }
}

function shorten(text: string, longest: number): string {
  if (text.length <= longest) return text;
  // A slice would keep the whole text in memory, and a clone does not.
  const kept = structuredClone(text.slice(0, longest)).toWellFormed();
  return `${kept}… (${formatNumber(text.length - longest)} more characters in the record)`;
}
