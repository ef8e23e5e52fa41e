import { EFFECT_MEANINGS } from '../../../core/call/effects';
import { counted } from '../../../core/call/wording';
import { columnTerm, valueTerm } from '../../../journal/search/edit';
import { facetOf, twinsIn } from '../../../journal/search/facet';
import { foldCase } from '../../../journal/search/letter-case';
import { numberIn } from '../../../journal/search/numbers';
import { CHOICES, fieldNamed, FIELDS, isActField, isColumn } from '../../../journal/search/fields';
import { placesNamed } from '../../../journal/search/place';
import type { IndexedChunk } from '../../../journal/search/source';
import { commonest, type Tally } from '../../../journal/search/tally';
import { spell, type TextRange, termsOf } from '../../../journal/search/terms';
import { actTally, argumentTally, columnTally, newest, placeTally, valueTally } from '../../../jobs/search/tallies';

export interface Suggestion {
  /** Takes the place of the term being typed. It ends with `:` or `.` if more is still to come. */
  text: string;
  hint?: string;
  /** In the whole journal, unless the hint says otherwise. */
  calls?: number;
}

const MOST = 10;
const ROOTS = { 'label.': 'a label of the call, such as its ticket', 'answer.': 'a value in what came back' };
const TIMES = ['15m', '1h', '24h', '7d', '30d', 'today', 'yesterday'];

/** What could complete the term at the caret, and the range of text that it would replace. */
export async function suggest(
  text: string,
  caret: number,
  chunks: IndexedChunk[],
): Promise<TextRange & { suggestions: Suggestion[] }> {
  const term = termsOf(text).find(({ from, to }) => from < caret && caret <= to);
  const lead = term ? (/^-?(surely\s+-?(?=\w+:))?/i.exec(text.slice(term.from, term.to))?.[0].length ?? 0) : 0;
  const range = { from: term ? term.from + lead : caret, to: term?.to ?? caret };
  const typed = text.slice(range.from, range.to);
  const wanted = foldCase((term?.name === undefined ? typed : term.value).replace(/^["“]|["”]$/g, ''));
  if (term?.operator) return { ...range, suggestions: [] };
  const found = term?.name === undefined ? await names(wanted, chunks) : await values(term.name, wanted, chunks);
  return { ...range, suggestions: found.filter((suggestion) => suggestion.text !== typed) };
}

async function names(wanted: string, chunks: IndexedChunk[]): Promise<Suggestion[]> {
  const fields = [
    ...Object.entries(FIELDS).map(([name, hint]) => ({ text: `${name}:`, hint })),
    ...Object.entries(ROOTS).map(([text, hint]) => ({ text, hint })),
  ].filter(({ text }) => text.startsWith(wanted));
  if (wanted === '') return fields;
  const places = (await labelsAndAnswers(wanted, chunks)).map((place) => ({ ...place, text: `${place.text}:` }));
  const paths = best(await argumentTally(chunks), wanted);
  const operations = best(await columnTally(chunks, 'operation'), wanted);
  return [
    ...fields,
    ...places,
    ...paths.slice(0, MOST / 2).map(([path, calls]) => ({ text: `${path}:`, hint: 'argument', calls })),
    ...operations.slice(0, MOST / 2).map(([value, calls]) => ({ text: columnTerm('operation', value), calls })),
  ];
}

async function values(name: string, wanted: string, chunks: IndexedChunk[]): Promise<Suggestion[]> {
  const field = fieldNamed(name);
  if (field === 'since' || field === 'until') {
    return TIMES.filter((time) => time.startsWith(wanted)).map((time) => ({ text: `${field}:${time}` }));
  }
  if (field === 'does') {
    const effects = Object.entries(EFFECT_MEANINGS).filter(([effect]) => effect.includes(wanted.replaceAll('-', ' ')));
    return effects.map(([effect, hint]) => ({ text: `does:${spell(effect)}`, hint }));
  }
  if (isActField(field)) {
    return best(await actTally(chunks, field), wanted).map(([value]) => ({ text: `${field}:${spell(value)}` }));
  }
  if (field === 'has') {
    const paths = best(await argumentTally(chunks), wanted).map(([text, calls]) => ({ text, calls }));
    return [...(await labelsAndAnswers(wanted, chunks)), ...paths].map((each) => ({
      ...each,
      text: `has:${each.text}`,
    }));
  }
  if (!isColumn(field)) return field ? [] : valuesInLines(name, wanted, chunks);
  const { counts, termFor } = facetOf(field, await columnTally(chunks, field));
  const tally = new Map([...(CHOICES[field] ?? []).map((choice) => [choice, 0] as const), ...counts]);
  return best(tally, wanted).map(([value, calls]) => ({ text: termFor(value), calls }));
}

/** These need the lines, so they are looked for only once their root has been typed. */
async function labelsAndAnswers(wanted: string, chunks: IndexedChunk[]): Promise<Suggestion[]> {
  if (!/^(label|answer)/.test(wanted)) return [];
  return best(await placeTally(chunks), wanted).map(([text, calls]) => ({ text, hint: newestHint(chunks), calls }));
}

async function valuesInLines(name: string, wanted: string, chunks: IndexedChunk[]): Promise<Suggestion[]> {
  const places = placesNamed(name);
  const [place] = places;
  if (!place) return [];
  const tally = await valueTally(chunks, places);
  const hasTwin = twinsIn(tally, (value) => (numberIn(value) ? String(Number(numberIn(value))) : foldCase(value)));
  return best(tally, wanted).map(([value, calls]) => ({
    text: valueTerm(place, value, hasTwin(value)),
    hint: newestHint(chunks),
    calls,
  }));
}

function newestHint(chunks: IndexedChunk[]): string | undefined {
  const read = newest(chunks);
  return chunks.length > read.chunks.length ? `in the newest ${counted(read.calls, 'call')}` : undefined;
}

function best(tally: Tally, wanted: string) {
  return commonest(tally, MOST, (value) => foldCase(value).includes(wanted));
}
