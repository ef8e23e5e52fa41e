import { visibleLine } from '../call/visible';

const LONGEST_SHOWN = 40;

/** A piece of the policy, as a message quotes it. */
export function shown(text: string): string {
  return `"${visibleLine(text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN).toWellFormed()}…` : text)}"`;
}

export const listed = (choices: string[]) => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices);
