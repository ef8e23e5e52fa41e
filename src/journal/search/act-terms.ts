// `runs:`, `writes:`, `touches:` and `does:`. They are a policy's tests of those names.
import { EFFECT_MEANINGS, isEffectName } from '../../core/call/effects';
import { messageOf } from '../../core/call/wording';
import type { ActTest } from '../../core/shell/act-tests';
import { alternatives } from '../../core/shell/glob';
import { nearWords } from '../../policy/mistakes/spelling';
import type { ActField } from './fields';
import { type Term, wordsOf } from './terms';

const EXAMPLES = { runs: '"git push"', writes: 'src/**', touches: '**/.env', does: '"lose work"' };

/** The test, or why it cannot be read. */
export function readActTerm(verb: ActField, { operator, value, surely }: Term): ActTest | string {
  if (/[<>]/.test(operator))
    return `Write ${verb}:${EXAMPLES[verb]}. For an argument of this name, write args.${verb}.`;
  // The commas in `*.{ts,tsx}` belong to the glob.
  const given = /^[^"“]*\{/.test(value) ? value.split(/,(?![^{]*\})/) : wordsOf(value).map(({ text }) => text);
  const patterns = verb === 'does' ? given.map((name) => name.toLowerCase().replace(/[-_]/g, ' ')) : given;
  const unknown = verb === 'does' ? patterns.find((name) => !isEffectName(name)) : undefined;
  if (unknown !== undefined) {
    const names = Object.keys(EFFECT_MEANINGS);
    const near = nearWords(unknown, names)[0] ?? names.find((name) => name.includes(unknown));
    return `“${unknown}” is not an effect. ${near ? `Did you mean does:"${near}"?` : `They are: ${names.join(', ')}.`}`;
  }
  if (patterns.some((pattern) => pattern.trim() === ''))
    return `These quotes are empty. Write ${verb}:${EXAMPLES[verb]}.`;
  try {
    if (verb === 'writes' || verb === 'touches') patterns.forEach((glob) => alternatives(glob));
  } catch (error) {
    return messageOf(error);
  }
  return { verb, patterns, surely };
}
