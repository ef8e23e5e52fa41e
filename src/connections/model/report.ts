import { digitsOf, stringifyExact } from '../../core/call/exact-json';
import { isObject, type Json } from '../../core/call/json';
import type { CallResult } from '../../core/guard/request';
import type { Image } from './dialect';

/** A longer answer would crowd the task out of the model's context. */
const LONGEST_ANSWER = 100_000;

/** What the APIs take. One image past these would fail the whole request. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const LONGEST_IMAGE = 5_000_000;
const MOST_IMAGES = 10;

const OPENINGS = {
  ok: '',
  error: 'The call failed.',
  'not-sent': 'The call was not sent.',
  unknown: 'The outcome is unknown: the call may have taken effect. Check before making it again.',
};

/** What the model is told of a call that it made. */
export function reportOf(
  { status, answer, reason = '', record, changed = record?.person?.arguments }: CallResult,
  takesImages = false,
): { text: string; images: Image[] } {
  const { rest, images } = withoutBase64(answer ?? '', takesImages);
  const said = answer === null ? 'null' : stringifyUnlessText(rest);
  const parts = [
    changed === undefined ? '' : `The person who approved it changed the arguments to ${stringifyExact(changed)}.`,
    OPENINGS[status],
    reason,
    said.slice(0, LONGEST_ANSWER).toWellFormed(),
    said.length > LONGEST_ANSWER ? `[Cut here. The whole answer has ${said.length} characters.]` : '',
  ];
  return { text: parts.filter(Boolean).join('\n') || 'Done. The service gave no answer.', images };
}

function stringifyUnlessText(value: Json): string {
  return typeof value === 'string' && digitsOf(value) === undefined ? value : stringifyExact(value);
}

/** Takes the images, sounds and files out of MCP's blocks of content, and leaves a note in the place of each. */
function withoutBase64(answer: Json, takesImages: boolean): { rest: Json; images: Image[] } {
  const images: Image[] = [];
  if (!isObject(answer) || !Array.isArray(answer.content)) return { rest: answer, images };
  const notes = new Map<string, string>();
  for (const block of answer.content.filter(isObject)) {
    const { mimeType: type, data, blob } = isObject(block.resource) ? block.resource : block;
    const base64 = blob ?? data;
    if (typeof base64 !== 'string' || base64 === '' || (typeof type !== 'string' && blob === undefined)) continue;
    const fits = takesImages && base64.length <= LONGEST_IMAGE && images.length < MOST_IMAGES;
    if (fits && typeof type === 'string' && IMAGE_TYPES.includes(type)) {
      notes.set(base64, `[Attached as image ${images.push({ type, data: base64 })}.]`);
    } else
      notes.set(base64, `[Left out: about ${Math.round(base64.length * 0.75)} bytes that cannot be shown to you.]`);
  }
  // `structuredContent` may repeat them.
  const noted = (_: string, value: unknown) => (typeof value === 'string' ? (notes.get(value) ?? value) : value);
  return { rest: notes.size === 0 ? answer : (JSON.parse(JSON.stringify(answer, noted)) as Json), images };
}
