import { isObject, type Json } from '../../core/call/json';
import { joinSteps, type Path } from '../../core/call/path';
import { quoted } from '../../core/call/visible';

const PLAIN_NAME = /^[A-Za-z_$][\w$]*$/;
const MEANS_SOMETHING_ELSE = /^(?:agent|service|operation|run|args|arguments|true|false|null|not)$/i;
const GRAMMAR_WORD =
  /^(?:when|within|notify|because|on|by|with|in|at|via|where|after|labelled|answered|failed|unanswered)$/i;

/** Steps that follow a value, as a policy writes them: `.items[0]`. */
export const spellSteps = (path: Path) => joinSteps(path, PLAIN_NAME, quoted);

/** A path into the arguments, as a policy writes it. */
export function spellPath(path: Path): string {
  const steps = spellSteps(path);
  const first = String(path[0]);
  return PLAIN_NAME.test(first) && !MEANS_SOMETHING_ELSE.test(first) ? steps.slice(1) : `args${steps}`;
}

/** An operation or a webhook's name, as a policy writes it. */
export function spellName(name: string): string {
  return /^[\w.-]*[\w-]$/.test(name) && !GRAMMAR_WORD.test(name) ? name : quoted(name);
}

/** A value as a policy writes it: on one line, with invisible characters spelt out. */
export function spellJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(spellJson).join(', ')}]`;
  if (!isObject(value)) return quoted(value);
  return `{${Object.entries(value)
    .map(([name, member]) => `${quoted(name)}: ${spellJson(member)}`)
    .join(', ')}}`;
}

/** A path as `argument(Path, Value)` has it. */
export const spellClausePath = (path: Path) => joinSteps(path, /^[^.[\]]+$/, JSON.stringify).replace(/^\./, '');
