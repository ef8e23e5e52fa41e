import { casesOf } from './letter-case';

const encoder = new TextEncoder();

/**
 * Finds a text in the bytes of JSON lines, in any letter case, without decoding them (Horspool's search).
 * It never misses the text in a line that its summary does not list as `escaped` or `unusual`.
 * It may find more than the text, so a find is only a candidate, unless the probe is `exact`.
 */
export class Probe {
  readonly exact: boolean;
  readonly #length: number;
  /** For each place in the text, which of the 256 bytes may stand there. */
  readonly #accepts: Uint8Array;
  readonly #shifts = new Int32Array(256);

  constructor(readonly text: string) {
    const places = longestLiteral(text);
    this.#length = places.length;
    this.exact = /^[ !#-[\]-~]+$/.test(text);
    this.#accepts = new Uint8Array(places.length * 256);
    this.#shifts.fill(places.length);
    places.forEach((bytes, place) => {
      for (const byte of bytes) {
        this.#accepts[place * 256 + byte] = 1;
        if (place < places.length - 1) this.#shifts[byte] = places.length - 1 - place;
      }
    });
  }

  /** Where it is first found from `start` up to `end`, or -1. */
  find(bytes: Uint8Array, start: number, end: number): number {
    const [accepts, shifts, last] = [this.#accepts, this.#shifts, this.#length - 1];
    if (last === -1) return start;
    for (let tail = start + last; tail < end;) {
      const byte = bytes[tail] ?? 0;
      if (accepts[last * 256 + byte] === 1) {
        let place = last - 1;
        while (place >= 0 && accepts[place * 256 + (bytes[tail - last + place] ?? 0)] === 1) place--;
        if (place === -1) return tail - last;
      }
      tail += shifts[byte] ?? 1;
    }
    return -1;
  }
}

/** The longest stretch that JSON does not escape and whose cases are equally long, as the bytes for each place. */
function longestLiteral(text: string): number[][] {
  let [longest, stretch]: [number[][], number[][]] = [[], []];
  for (const character of text) {
    const spellings = casesOf(character).map((each) => encoder.encode(each));
    const size = spellings[0]?.length ?? 0;
    if (JSON.stringify(character) !== `"${character}"` || spellings.some(({ length }) => length !== size)) {
      stretch = [];
      continue;
    }
    for (let place = 0; place < size; place++) stretch.push(spellings.map((bytes) => bytes[place] ?? 0));
    if (stretch.length > longest.length) longest = stretch;
  }
  return longest;
}
