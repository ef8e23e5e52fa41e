// Puts today's coding recipe in place of the previous one, and keeps every line that its owner added or changed.
import { statementsOf } from '../../core/syntax/statements';
import { CODING_POLICY } from './coding';
import { PREVIOUS_CODING_POLICY } from './previous-coding';
import { paragraphsOf } from './sections';

/** A policy with fewer of the recipe's rules has only borrowed from it. */
const LEAST_RULES = 10;

const plain = (text: string) => text.trim().replace(/\s+/g, ' ');

/** Undefined if the policy does not have the previous recipe. */
export function withNewRecipe(text: string): string | undefined {
  const previous = new Set(
    paragraphsOf(PREVIOUS_CODING_POLICY).flatMap(({ above, statement }) =>
      [...above.split('\n'), statement].map(plain),
    ),
  );
  const paragraphs = paragraphsOf(text);
  const isPrevious = ({ statement }: { statement: string }) => previous.has(plain(statement));
  if (paragraphs.filter((each) => isPrevious(each) && each.kind !== 'expect').length < LEAST_RULES) return undefined;

  // Each kind of line goes where the first of its kind stood, so that the owner's rules keep their place among them.
  const recipe = paragraphsOf(`\n\n${CODING_POLICY}`);
  const keepsRequests = paragraphs.some(({ kind }) => kind === 'keep');
  let placed = new Set<string>();
  const parts = paragraphs.map((paragraph) => {
    const { kind, indent, above, statement } = paragraph;
    if (kind === 'for') placed = new Set();
    const ownComments = above.split('\n').filter((line) => !previous.has(plain(line)));
    if (!isPrevious(paragraph)) return above + statement;
    const wanted = (each: typeof paragraph) =>
      each.kind === kind || (each.kind === 'keep' && kind === 'default' && !keepsRequests);
    const added = placed.has(kind) ? [] : recipe.filter(wanted);
    placed.add(kind);
    // A line that is indented further than the one before would continue it.
    const lines = added.map((each) => each.above + each.statement).join('');
    return ownComments.map((line) => `\n${line}`).join('') + lines.replace(/\n(?=.)/g, `\n${indent}`);
  });
  return (parts.join('') + text.slice(statementsOf(text).at(-1)?.to)).replace(/^\n+/, '');
}
