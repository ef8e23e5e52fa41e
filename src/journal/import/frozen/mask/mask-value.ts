// The built-in masking of release 0.1, without a policy's `mask` lines, which never went into an id.
import { isPastLimit, type Json, type JsonObject, jsonText, parseJson, setMember } from '../json';
import { findAssignments, SECRET_WORD } from './assignments';
import { holdsSecret, holdsSecrets, secrecyOf } from './names';
import { Secrets } from './secrets';
import { findShapes, isCardNumber } from './shapes';
import { MASK, maskSpans, type SecretRange } from './spans';

type Container = Json[] | JsonObject;

/** As in `pin=1`. */
const SHORTEST_WITH_SECRET = 5;
/** JSON text is opened inside JSON text this many times. Deeper, it is still masked as text. */
const MOST_WRAPPINGS = 4;
const LOOKS_LIKE_JSON = /^\s*[[{]\s*["[{]/;
const NAMES_AN_ID = /(?:^id|_id|Id|ID|time|stamp|_at|amount|total)s?$/;

/** The last long text in which no pattern matched. Every run of a transcript tends to open with the same prompt. */
let lastHarmless = '';

/** A whole masked copy. */
export function maskValue(original: Json): Json {
  const secrets = new Secrets();
  const value = new Pass(secrets).over(original);
  if (secrets.count === 0) return value;
  // A repeat may come before the place that shows it to be a secret.
  secrets.settle();
  return new Pass(secrets).over(original);
}

/** One walk over a value that makes its masked copy. It does not recurse, so any depth is safe. */
class Pass {
  private changed = false;
  /** For each object of the original: how many of its keys were masked. */
  private readonly renamed = new Map<Json, number>();
  private readonly waiting: { from: Container; into: Container }[] = [];

  constructor(
    private readonly secrets: Secrets,
    private readonly wrappings = 0,
  ) {}

  over(root: Json): Json {
    const copy = this.value(root, '');
    // The list grows while it is read.
    for (const { from, into } of this.waiting) {
      if (Array.isArray(from)) this.items(from, into as Json[]);
      else this.members(from, into as JsonObject);
    }
    return copy;
  }

  private items(from: Json[], into: Json[]): void {
    for (const [index, item] of from.entries()) {
      // As in `["--password", "…"]` and `["Authorization", "…"]`.
      const label = from[index - 1];
      const isLabel = typeof label === 'string' && typeof item === 'string' && labels(label, item, from.length);
      into.push(this.value(item, isLabel ? label : ''));
    }
  }

  private members(from: JsonObject, into: JsonObject): void {
    for (const key of Object.keys(from)) {
      const shown = this.key(key, from);
      if (shown !== key) this.changed = true;
      // As in `{"name": "DB_PASSWORD", "value": "…"}`.
      const label = key === 'value' || key === 'Value' ? (from.name ?? from.key ?? from.Name ?? from.Key) : key;
      setMember(into, shown, this.value(from[key] ?? null, typeof label === 'string' ? label : key));
    }
  }

  private key(key: string, owner: JsonObject): string {
    const masked = this.text(key);
    // The password `password` is not given away by the key that it is under.
    if (masked === key || (/^[A-Za-z_-]{1,20}$/.test(key) && secrecyOf(key))) return key;
    const earlier = this.renamed.get(owner) ?? 0;
    this.renamed.set(owner, earlier + 1);
    let shown = earlier === 0 ? masked : `${masked} (${earlier + 1})`;
    while (Object.hasOwn(owner, shown)) shown += '+';
    return shown;
  }

  private value(value: Json, name: string): Json {
    if (isSecret(name, value)) {
      this.remember(value);
      this.changed = true;
      return MASK;
    }
    if (typeof value === 'object' && value !== null) {
      const into = Array.isArray(value) ? [] : {};
      this.waiting.push({ from: value, into });
      return into;
    }
    if (typeof value !== 'string' && typeof value !== 'number') return value;
    const masked = typeof value === 'string' ? this.string(value) : this.number(value);
    if (masked !== value) this.changed = true;
    return masked;
  }

  private number(value: number): Json {
    const spans: SecretRange[] = [];
    if (this.secrets.count > 0) this.secrets.find(String(value), spans);
    return spans.length > 0 ? MASK : value;
  }

  /** JSON text is masked as the value that it spells, and written anew only if that changed it. */
  private string(text: string): string {
    const opens = this.wrappings < MOST_WRAPPINGS && LOOKS_LIKE_JSON.test(text);
    const value = opens && (SECRET_WORD.test(text) || text.includes('\\')) ? parsed(text) : undefined;
    if (value === undefined) return this.text(text);
    const inner = new Pass(this.secrets, this.wrappings + 1);
    const masked = inner.over(value);
    if (!inner.changed) return this.text(text);
    return isPastLimit(masked) ? jsonText(masked) : JSON.stringify(masked, null, indentOf(text));
  }

  private text(text: string): string {
    if (text.length < SHORTEST_WITH_SECRET) return text;
    const spans: SecretRange[] = [];
    if (text !== lastHarmless) {
      findShapes(text, spans);
      findAssignments(text, spans);
      if (spans.length === 0 && text.length > 1_000 && text.length < 100_000) lastHarmless = text;
    }
    for (const [from, to] of spans) this.secrets.add(text.slice(from, to));
    this.secrets.find(text, spans);
    return spans.length > 0 ? maskSpans(text, spans) : text;
  }

  private remember(secret: Json): void {
    const values = [secret];
    for (const value of values) {
      if (typeof value === 'string' || typeof value === 'number') this.secrets.add(String(value));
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

function labels(label: string, item: string, length: number): boolean {
  if (/^--[\w-]+$/.test(label)) return !item.startsWith('-');
  return length === 2 && /^(?:authorization|(?:set-)?cookie|x-[\w-]+)$/i.test(label);
}

function parsed(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

function indentOf(json: string): string | undefined {
  return /^\s*[[{]\r?\n([ \t]{1,4})/.exec(json)?.[1];
}
