import type { Completion } from '@codemirror/autocomplete';
import { counted } from '../../../core/call/wording';
import { type KnownOperations, pathsOf } from '../../../policy/warnings/setup';
import { spellName, spellPath } from '../../../policy/warnings/spell-path';

/** What there is to suggest, beyond the language's own words. */
export interface Vocabulary {
  operations: KnownOperations;
  webhooks: string[];
  /** The whole policy, for its predicates and its `let`s. */
  text: string;
}

const DEFINED = /^[ \t]*(?:fact[ \t]+)?([\p{L}_][\p{L}\p{N}_]*)\(/gimu;
const LET = /^[ \t]*let[ \t]+([\p{L}_$][\p{L}\p{N}_$]*)[ \t]*=/gimu;

export const words = (labels: readonly string[]): Completion[] => labels.map((label) => ({ label, type: 'keyword' }));

export function operationsIn({ operations }: Vocabulary): Completion[] {
  return Array.from(operations.byName.values(), ({ name, services, recorded, description }) => ({
    label: spellName(name),
    detail: [...services, ...(recorded ? [counted(recorded.calls, 'call')] : [])].join(', '),
    info: description?.slice(0, 300),
  }));
}

/** The paths of the operations that `tokens` name, or of all if none of those is known. */
export function pathsIn({ operations }: Vocabulary, tokens: string[], prefix = ''): Completion[] {
  const named = operations.coveredBy(tokens.map((token) => ({ name: token.replace(/^"|"$/g, ''), from: 0, to: 0 })));
  const paths = new Set((named.length > 0 ? named : [...operations.byName.values()]).flatMap(pathsOf).map(spellPath));
  return Array.from(paths, (path) => ({ label: prefix + path, detail: 'argument', boost: 1 }));
}

export function predicatesIn({ text }: Vocabulary, more: Iterable<string> = []): Completion[] {
  const names = new Set([...Array.from(text.matchAll(DEFINED), ([, name = '']) => name), ...more]);
  return Array.from(names, (label) => ({ label, apply: `${label}(`, detail: 'predicate' }));
}

export function letsIn({ text }: Vocabulary): Completion[] {
  return Array.from(text.matchAll(LET), ([, label = '']) => ({ label, detail: 'let', boost: 1 }));
}

export const webhooksIn = ({ webhooks }: Vocabulary): Completion[] =>
  webhooks.map((name) => ({ label: spellName(name), detail: 'webhook' }));
