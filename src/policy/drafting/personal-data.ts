import { isObject, type Json } from '../../core/call/json';
import { ANY_INDEX, type Path } from '../../core/call/path';
import { isEmailAddress, isPersonalName } from './names';

const MOST_PATHS = 40;
const DEEPEST = 5;
const ELEMENTS_LOOKED_AT = 3;

/** The places in arguments and answers that look like personal data. */
export class PersonalData {
  /** By the path's JSON. */
  readonly paths = new Map<string, Path>();

  add(value: Json | undefined, path: Path = []): void {
    if (path.length >= DEEPEST || this.paths.size >= MOST_PATHS) return;
    if (Array.isArray(value))
      for (const element of value.slice(0, ELEMENTS_LOOKED_AT)) this.add(element, [...path, ANY_INDEX]);
    if (!isObject(value)) return;
    for (const [name, member] of Object.entries(value)) {
      // A member that is named by an id or an address would give a path for each, and put it in the policy.
      if (!/^[A-Za-z_][A-Za-z_ -]{0,40}\d?$/.test(name) || member === null) continue;
      const isAddress = Array.isArray(member) ? member.some(isEmailAddress) : isEmailAddress(member);
      if (isAddress || isPersonalName(name)) this.paths.set(JSON.stringify([...path, name]), [...path, name]);
      else if (typeof member === 'object') this.add(member, [...path, name]);
    }
  }
}
