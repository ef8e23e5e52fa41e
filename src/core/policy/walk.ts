import { once } from './once';
import type { Condition, Term } from './policy';

export type PolicyNode = Condition | Term;

export function partsOf(node: PolicyNode): PolicyNode[] {
  switch (node.kind) {
    case 'and':
    case 'or':
      return node.parts;
    case 'not':
    case 'presence':
    case 'length':
    case 'let':
      return [node.of];
    case 'origin':
      return [node.of, node.source];
    case 'any':
      return [node.test];
    case 'comparison':
      return [node.left, node.right];
    case 'goal':
    case 'function':
      return node.terms;
    case 'arithmetic':
      return [node.first, ...node.rest.map(({ term }) => term)];
    case 'member':
      return [node.of, node.key];
    case 'quantified':
    case 'list-count':
      return [node.list, node.condition];
    case 'list-sum':
      return [node.list, node.of];
    case 'history':
    case 'literal':
    case 'duration':
    case 'reference':
    case 'earlier':
    case 'element':
    case 'variable':
    case 'act':
      return [];
  }
}

/**
 * The nodes of these kinds in a condition or term, left to right, with those behind its `let`s.
 * The paths and the `where` inside a history term are its own.
 */
export function nodesOf<Kind extends PolicyNode['kind']>(
  root: PolicyNode | undefined,
  ...kinds: Kind[]
): (PolicyNode & { kind: Kind })[] {
  const found: (PolicyNode & { kind: Kind })[] = [];
  const visit = (node: PolicyNode) => {
    if (kinds.includes(node.kind as Kind)) found.push(node as PolicyNode & { kind: Kind });
    partsOf(node).forEach(visit);
  };
  if (root) visit(root);
  return found;
}

/** How many nodes there are, and how many levels, with every `let` written out. */
export const extentOf: (node: PolicyNode) => { size: number; depth: number } = once((node: PolicyNode) => {
  const extent = { size: 1, depth: 1 };
  for (const part of node.kind === 'history' && node.where ? [node.where] : partsOf(node)) {
    const { size, depth } = extentOf(part);
    extent.size += size;
    extent.depth = Math.max(extent.depth, depth + 1);
  }
  return extent;
});

const PLACE = new Set(['from', 'to', 'line', 'index']);
const SPELLING = new Set([...PLACE, 'text', 'window']);

// A literal is turned to text first, as it may have members with the names above.
const without =
  (names: Set<string>) =>
  (part: unknown): string =>
    JSON.stringify(part, (key, value: unknown) =>
      names.has(key) ? undefined : key === 'value' ? JSON.stringify(value) : value,
    );

/** Equal for two parts of policies that differ only in place. */
export const spellingOf = without(PLACE);

/** Equal for two that differ only in place, spacing and the case of keywords. */
export const meaningOf = without(SPELLING);
