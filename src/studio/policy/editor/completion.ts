import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { type Command, keymap } from '@codemirror/view';
import { KnownOperations } from '../../../policy/warnings/setup';
import { useServices } from '../../settings/servers-store';
import { webhooks } from '../../settings/webhooks-store';
import { useSeen } from '../review-store';
import { suggestionsAfter } from './suggestions';

const WORD = /[\p{L}_$](?:[\p{L}\p{N}_$.-]|\[[\d*]*\]?)*$/u;
/** No statement that is typed by hand is longer. */
const LINES_BACK = 50;

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const word = WORD.exec(state.sliceDoc(Math.max(line.from, pos - 200), pos))?.[0] ?? '';
  if (word === '' && !explicit) return null;
  const from = pos - word.length;
  const { recorded } = useSeen.getState();
  const options = suggestionsAfter(state.sliceDoc(state.doc.line(Math.max(1, line.number - LINES_BACK)).from, from), {
    operations: new KnownOperations({ services: useServices.getState().services, recorded }),
    webhooks: webhooks.get().map(({ name }) => name),
    text: state.doc.toString(),
  });
  // A whole word needs no list of longer ones.
  const isWhole = (typed: string) => options.some(({ label }) => label === typed);
  if (!explicit && isWhole(word)) return null;
  return { from, options, validFor: (typed) => WORD.exec(typed)?.index === 0 && !isWhole(typed) };
}

const acceptFirstOrChosen: Command = (view) =>
  (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);

/** Enter takes only a suggestion that the user has moved to. Tab takes the first too, and with none leaves the editor. */
export const completion: Extension = [
  autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
  keymap.of([{ key: 'Tab', run: acceptFirstOrChosen }]),
];
