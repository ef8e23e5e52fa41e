import { MASK } from '../call/masked';
import { jsonIn } from '../call/intake';
import { type Json, type JsonObject, setMember } from '../call/json';
import { ARGUMENT_BYTES, pastLimit } from '../call/limits';
import type { Masking, Path } from '../call/path';
import { jsonText } from '../journal/canonical';
import { findMembers } from './members';
import { holdsSecret, holdsSecrets, secrecyOf, SECRET_WORD } from './names';
import { findInWords } from './options';
import { type Place, placeIn } from './place';
import { type Scope, scopeAnew, scopeIn } from './scope';
import { findSecrets, sift } from './searches';
import type { Secrets } from './secrets';
import { isCardNumber } from './shapes';
import type { SiftedText } from './sieve';
import { outsideSyntax, readingsOf } from './shell-syntax';
import { headingOf, nameOfMember, namesNextItem, type Siblings, siblingsOf } from './siblings';
import { maskSpans, type SecretRange } from './spans';

type Container = Json[] | JsonObject;

interface TextContext {
  paths?: Path[];
  isCommand?: boolean;
  /** History reads it, so a repeat stays: sending it as a password must not take a call out of a budget. */
  isKey?: boolean;
  found?: SecretRange[];
  /** The text, if it has been sifted already. */
  sifted?: SiftedText;
}

/** The members in which tools take a shell command. Codex also sends a patch in `command`. */
const COMMAND = /^(?:(?:shell_?)?(?:command|cmd)(?:_?line)?|script|chars)$/i;
const MOST_WORDS = 200;
/** As in `pin=1`. */
const SHORTEST_WITH_SECRET = 5;
/** JSON text is opened inside JSON text this many times. Deeper, it is still masked as text. */
const MOST_WRAPPINGS = 4;
const LOOKS_LIKE_JSON = /^\s*[[{]\s*["[{]/;
const NAMES_AN_ID = /(?:^id|_id|Id|ID|time|stamp|_at|amount|total)s?$/;

/** One walk over a value that makes its masked copy. It does not recurse, so any depth is safe. */
export class Pass {
  /** Where the copy differs. */
  readonly places: Place[] = [];
  /** For each object of the original that had keys masked: what each became. */
  readonly renamed = new Map<Json, Map<string, string>>();
  private readonly waiting: { from: Container; into: Container; place: Place; scope: Scope; siblings: Siblings }[] = [];

  /** With `repeatsOnly`, the value was masked before, and only repeats of `secrets` are looked for. */
  constructor(
    private readonly secrets: Secrets,
    private readonly masking: Masking,
    private readonly repeatsOnly = false,
    private readonly wrappings = 0,
  ) {}

  over(root: Json, scope: Scope = this.masking): Json {
    const copy = this.value(root, '', null, scope);
    // The list grows while it is read.
    for (const { from, into, place, scope, siblings } of this.waiting) {
      if (Array.isArray(from)) this.items(from, into as Json[], place, scope, siblings);
      else this.members(from, into as JsonObject, place, scope);
    }
    return copy;
  }

  private items(
    from: Json[],
    into: Json[],
    place: Place,
    scope: Scope,
    { program = '', columns, names }: Siblings,
  ): void {
    const heading = columns ?? headingOf(from);
    const options = !this.repeatsOnly && isWords(from) ? findInWords([program, ...from]).slice(1) : [];
    for (const [index, item] of from.entries()) {
      const [at, inner] = [placeIn(place, index), scopeIn(scope, index)];
      const label = from[index - 1];
      const found = options[index] ?? [];
      if (typeof item === 'string' && found.length > 0 && !inner.says) {
        this.places.push(at);
        into.push(this.text(item, { found }));
      } else if (Array.isArray(item))
        into.push(this.value(item, '', at, inner, { names: item === heading ? [] : heading }));
      else if (names?.[index]) into.push(this.value(item, names[index], at, inner));
      else if (typeof label !== 'string' || typeof item !== 'string') into.push(this.value(item, '', at, inner));
      else if (/^-[a-z]{0,3}c$/.test(label)) into.push(this.value(item, 'command', at, inner));
      else into.push(this.value(item, namesNextItem(label, item, from.length) ? label : '', at, inner));
    }
  }

  private members(from: JsonObject, into: JsonObject, place: Place, scope: Scope): void {
    for (const key of Object.keys(from)) {
      let inner = scopeIn(scope, key);
      // An MCP server wraps an answer that is no object in `result`.
      const isWrapper = key === 'structuredContent' || (key === 'result' && place?.key === 'structuredContent');
      if (isWrapper) inner = scopeAnew(inner, this.masking);
      const shown = inner.says === 'unmask' ? key : this.key(key, from, inner);
      const at = placeIn(place, shown);
      if (shown !== key) this.places.push(at);
      setMember(into, shown, this.value(from[key] ?? null, nameOfMember(key, from), at, inner, siblingsOf(key, from)));
    }
  }

  private key(key: string, owner: JsonObject, { isKey, keys = [] }: Scope): string {
    const masked = this.text(key, { isKey: isKey === true || keys.length > 0 });
    // The password `password` is not given away by the key that it is under.
    if (masked === key || (/^[A-Za-z_-]{1,20}$/.test(key) && secrecyOf(key))) return key;
    const renamed = this.renamed.get(owner) ?? new Map<string, string>();
    this.renamed.set(owner, renamed);
    let shown = renamed.size === 0 ? masked : `${masked} (${renamed.size + 1})`;
    while (Object.hasOwn(owner, shown)) shown += '+';
    renamed.set(key, shown);
    return shown;
  }

  private value(value: Json, name: string, place: Place, scope: Scope, siblings: Siblings = {}): Json {
    const hides = !this.repeatsOnly && (scope.says ? scope.says === 'mask' : isSecret(name, value));
    if (hides && (typeof value !== 'object' || value === null || scope.unmask.length === 0)) {
      this.remember(value, !scope.says && secrecyOf(name) === 'sure');
      this.places.push(place);
      return MASK;
    }
    if (typeof value === 'object' && value !== null) {
      const into = Array.isArray(value) ? [] : {};
      this.waiting.push({ from: value, into, place, scope: hides ? { ...scope, says: 'mask' } : scope, siblings });
      return into;
    }
    if ((typeof value !== 'string' && typeof value !== 'number') || scope.says === 'unmask') return value;
    const masked =
      typeof value === 'string' ? this.string(value, name, scope) : scope.isKey ? value : this.number(value);
    if (masked !== value) this.places.push(place);
    return masked;
  }

  private number(value: number): Json {
    const spans: SecretRange[] = [];
    if (this.secrets.count > 0) this.secrets.find(String(value), spans);
    return spans.length > 0 ? MASK : value;
  }

  /** JSON text is masked as the value that it spells, and written anew only if that changed it. */
  private string(text: string, name: string, scope: Scope): string {
    const hasPaths = this.masking.mask.length + this.masking.unmask.length > 0;
    const sifted = this.wrappings < MOST_WRAPPINGS && LOOKS_LIKE_JSON.test(text) ? sift(text) : undefined;
    const value = sifted && (hasPaths || text.includes('\\') || sifted.has(SECRET_WORD)) ? jsonIn(text) : text;
    if (value === text) {
      const isCommand = COMMAND.test(name) && !text.startsWith('*** Begin Patch');
      return this.text(text, {
        paths: hasPaths ? scopeAnew(scope, this.masking).mask : undefined,
        isCommand,
        isKey: scope.isKey,
        sifted,
      });
    }
    const inner = new Pass(this.secrets, this.masking, this.repeatsOnly, this.wrappings + 1);
    const masked = inner.over(value, scopeAnew(scope, this.masking));
    if (inner.places.length === 0)
      return this.masking.unmask.length > 0 ? text : this.text(text, { isKey: scope.isKey, sifted });
    return pastLimit(masked, ARGUMENT_BYTES) ? jsonText(masked) : JSON.stringify(masked, null, indentOf(text));
  }

  /** `found` are secrets that are known already from the text's surroundings. */
  private text(text: string, { paths, isCommand, isKey, found = [], sifted }: TextContext = {}): string {
    if (text.length < SHORTEST_WITH_SECRET && found.length === 0) return text;
    const named: SecretRange[] = [];
    if (!this.repeatsOnly) {
      for (const reading of isCommand ? readingsOf(text) : [text])
        findSecrets(sifted?.text === reading ? sifted : sift(reading), found);
      if (paths) findMembers(text, paths, named);
    }
    const repeats: SecretRange[] = [];
    if (!isKey) this.secrets.find(text, repeats);
    if (found.length + named.length + repeats.length === 0) return text;

    const kept = isCommand ? outsideSyntax(text, { found, named, repeats }) : { found, named, repeats };
    for (const range of kept.found) this.secrets.add(text.slice(...range), true);
    for (const range of kept.named) this.secrets.add(text.slice(...range), false);
    return maskSpans(text, [...kept.found, ...kept.named, ...kept.repeats]);
  }

  private remember(secret: Json, isSure: boolean): void {
    if (typeof secret === 'string') this.secrets.add(secret, isSure);
    const values = [secret];
    for (const value of values) {
      if (typeof value === 'string' || typeof value === 'number') this.secrets.add(String(value), false);
      else if (typeof value === 'object' && value !== null) for (const each of Object.values(value)) values.push(each);
    }
  }
}

function isSecret(name: string, value: Json): boolean {
  if (typeof value === 'boolean' || value === null || value === '') return false;
  if (typeof value === 'object') return holdsSecrets(name, value) && Object.keys(value).length > 0;
  if (typeof value === 'number' && value > 1e13 && isCardNumber(String(value))) return !NAMES_AN_ID.test(name);
  return holdsSecret(name, value);
}

/** Whether a list may be a program and its arguments. */
function isWords(list: Json[]): list is string[] {
  return (
    list.length <= MOST_WORDS &&
    list.every((item) => typeof item === 'string') &&
    list.some((item) => item.startsWith('-'))
  );
}

function indentOf(json: string): string | undefined {
  return /^\s*[[{]\r?\n([ \t]{1,4})/.exec(json)?.[1];
}
