import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { KnownOperations } from '../../../policy/warnings/setup';
import { useServices } from '../../services-store';
import { useSetup } from '../review-store';
import { suggestionsAfter } from './suggestions';

const WORD = /[\p{L}_$](?:[\p{L}\p{N}_$.-]|\[[\d*]*\]?)*$/u;
/** No statement that is typed by hand is longer. */
const LINES_BACK = 50;

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const word = WORD.exec(state.sliceDoc(Math.max(line.from, pos - 200), pos))?.[0] ?? '';
  if (word === '' && !explicit) return null;
  const from = pos - word.length;
  const { recorded, webhooks } = useSetup.getState();
  const options = suggestionsAfter(state.sliceDoc(state.doc.line(Math.max(1, line.number - LINES_BACK)).from, from), {
    operations: new KnownOperations({ services: useServices.getState().services, recorded }),
    webhooks,
    text: state.doc.toString(),
  });
  // After a whole word, Enter must begin the next line and not choose a longer word.
  const isWhole = (typed: string) => options.some(({ label }) => label === typed);
  if (!explicit && isWhole(word)) return null;
  return { from, options, validFor: (typed) => WORD.exec(typed)?.index === 0 && !isWhole(typed) };
}

/** Tab chooses a suggestion while there are any, and otherwise leaves the editor. */
export const completion: Extension = [
  autocompletion({ override: [complete], icons: false }),
  keymap.of([{ key: 'Tab', run: acceptCompletion }]),
];
