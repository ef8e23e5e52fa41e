import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { MASK } from '../../core/call/masked';
import { ANY_INDEX, type Path } from '../../core/call/path';
import { isEmailAddress, isPersonalName } from './names';

const MOST_PATHS = 100;
const DEEPEST = 3;
const MOST_CHOICES = 6;
const CHOICE = /^[A-Za-z][\w-]{0,23}$/;

/** What the values at one path were. */
export interface Values {
  path: Path;
  /** How many values there were, not counting null. For a path through a list, one for each element. */
  count: number;
  type: 'number' | 'text' | 'list' | 'object' | 'other';
  /** Of the numbers, or of the lists' lengths. */
  least: number;
  greatest: number;
  /** How often each short word came. Absent once there were too many, or a value that is no such word. */
  choices?: Map<string, number>;
}

function typeOf(value: Json): Values['type'] {
  if (Array.isArray(value)) return 'list';
  if (typeof value === 'string') return value === MASK || isEmailAddress(value) ? 'other' : 'text';
  return typeof value === 'number' ? 'number' : isObject(value) ? 'object' : 'other';
}

/** The ranges of one operation's arguments, in bounded memory. It holds no personal value. */
export class ArgumentProfile {
  /** By the path's JSON. A value whose type varied is `other`. */
  readonly paths = new Map<string, Values>();

  add(object: JsonObject, path: Path = []): void {
    for (const [name, value] of Object.entries(object))
      if (!isPersonalName(name)) this.addValue(value, [...path, name]);
  }

  private addValue(value: Json, path: Path): void {
    if (value === null) return;
    const [key, type] = [JSON.stringify(path), typeOf(value)];
    let values = this.paths.get(key);
    if (!values) {
      if (this.paths.size === MOST_PATHS) return;
      values = { path, count: 0, type, least: Infinity, greatest: -Infinity, choices: new Map() };
      this.paths.set(key, values);
    }
    values.count++;
    if (values.type !== type) values.type = 'other';

    const size = Array.isArray(value) ? value.length : value;
    if (typeof size === 'number') {
      values.least = Math.min(values.least, size);
      values.greatest = Math.max(values.greatest, size);
    }
    if (typeof value === 'string' && CHOICE.test(value))
      values.choices?.set(value, (values.choices.get(value) ?? 0) + 1);
    else values.choices = undefined;
    if (values.choices && values.choices.size > MOST_CHOICES) values.choices = undefined;

    if (path.length >= DEEPEST) return;
    if (Array.isArray(value)) for (const element of value) this.addValue(element, [...path, ANY_INDEX]);
    else if (isObject(value)) this.add(value, path);
  }
}
