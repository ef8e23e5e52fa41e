import type { Typed } from '../../connections/http/address';

const LONGEST_NAME = 64;

/** The name of a service, webhook or agent. Names that differ only in letter case would be mistaken for each other. */
export function readName(typed: string, taken: string[] = []): Typed {
  const value = typed.trim().normalize();
  if (value === '') return { ok: false, problem: 'Give it a name. The policy and the journal will use it.' };
  if (value.length > LONGEST_NAME || !/^[\p{L}\p{M}\p{N}_. -]+$/u.test(value)) {
    return { ok: false, problem: `A name has up to ${LONGEST_NAME} letters, digits, spaces, dots, - and _.` };
  }
  const clash = taken.find((name) => name.toLowerCase() === value.toLowerCase());
  return clash === undefined
    ? { ok: true, value }
    : { ok: false, problem: `“${clash}” is taken. Choose another name.` };
}
