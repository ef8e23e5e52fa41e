import { isObject } from '../../core/call/json';

const LONGEST = 200;

/** The start of any value on one line. It costs the same however long or deep the value is. */
export function preview(value: unknown, room = LONGEST): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, room)) + (value.length > room ? '…' : '');
  if (Array.isArray(value)) return `[${members(value.slice(0, room).entries(), room - 2)}]`;
  return isObject(value) ? `{${members(Object.entries(value), room - 2)}}` : String(value);
}

/** `order_id: "o-1", amount: 2500` */
export function previewMembers(value: unknown): string {
  return isObject(value) ? members(Object.entries(value), LONGEST) : preview(value);
}

/** A member that ought to be text, cut to a length that a page can lay out. */
export function textOf(value: unknown): string {
  if (typeof value !== 'string') return value === undefined ? '' : preview(value);
  return value.length > LONGEST ? `${value.slice(0, LONGEST)}…` : value;
}

function members(entries: Iterable<[string | number, unknown]>, room: number): string {
  let text = '';
  for (const [key, value] of entries) {
    if (text !== '') text += ', ';
    if (text.length >= room) return `${text}…`;
    if (typeof key === 'string') text += `${/^[\w$-]{1,60}$/.test(key) ? key : preview(key, 60)}: `;
    text += preview(value, Math.max(0, room - text.length));
  }
  return text;
}
