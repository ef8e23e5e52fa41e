// Dictation and users' scripts select all of the text box and insert a whole text. The page holds only the visible
// lines, and the browser reports a new selection late, so left alone the old text and the new would be mixed.
import type { Extension, Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';

/** A key press inserts no more than this, an emoji or an accented letter included. */
const LONGEST_KEY = 2;

function pageSelectsAll({ contentDOM }: EditorView): boolean {
  const selection = getSelection();
  return (
    selection?.anchorNode === contentDOM &&
    selection.focusNode === contentDOM &&
    Math.abs(selection.focusOffset - selection.anchorOffset) === contentDOM.childNodes.length
  );
}

function selectAll(view: EditorView): void {
  view.update([view.state.update({ selection: { anchor: 0, head: view.state.doc.length } })]);
}

/** Applies transactions. One that only redraws, as new warnings do, does not undo a selection of everything. */
export function keepingSelection(transactions: readonly Transaction[], view: EditorView): void {
  const keep = pageSelectsAll(view) && !transactions.some(({ docChanged, selection }) => docChanged || selection);
  view.update(transactions);
  if (keep) selectAll(view);
}

export const scriptedInput: Extension = EditorView.domEventHandlers({
  focus(_, view) {
    queueMicrotask(() => {
      if (pageSelectsAll(view)) selectAll(view);
    });
  },
  beforeinput({ inputType, data, cancelable }, view) {
    if (inputType !== 'insertText' || !cancelable || !data || data.length <= LONGEST_KEY) return false;
    if (pageSelectsAll(view)) selectAll(view);
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.paste', scrollIntoView: true });
    return true;
  },
});
