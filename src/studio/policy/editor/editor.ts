// The one editor. It outlives the Policy tab, and with it the cursor and what can be undone.
import { defaultKeymap, history, historyKeymap, insertNewline, isolateHistory } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { lintGutter, nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { Annotation } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, placeholder } from '@codemirror/view';
import { create } from 'zustand';
import { visibleLine } from '../../../core/call/visible';
import type { Span } from '../../../core/policy/policy';
import type { Diagnostic, Fix } from '../../../core/syntax/diagnostic';
import { draftText, setDraft, usePolicy, withPlainBreaks } from '../../policy-store';
import { shownCounts, useCounts } from '../counts-store';
import { useReview } from '../review-store';
import { completion } from './completion';
import { countGutter, setCounts } from './count-gutter';
import { policyLook } from './language';
import { keepingSelection, scriptedInput } from './scripted-input';

const fromStore = Annotation.define<true>();

export const useCursor = create(() => ({ line: 1 }));

export const editor = new EditorView({
  doc: draftText(),
  dispatchTransactions: keepingSelection,
  extensions: [
    policyLook,
    lintGutter(),
    countGutter,
    history(),
    completion,
    bracketMatching(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    placeholder('allow get_*'),
    scriptedInput,
    // An indented line continues the statement above, so Enter must not carry an indent over.
    keymap.of([
      { key: 'Enter', run: insertNewline },
      ...defaultKeymap,
      ...historyKeymap,
      { key: 'F8', run: nextDiagnostic },
    ]),
    EditorView.contentAttributes.of({ 'aria-label': 'Policy text', tabindex: '0' }),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromStore))) setDraft(state.doc.toString());
      const line = state.doc.lineAt(state.selection.main.head).number;
      if (line !== useCursor.getState().line) useCursor.setState({ line });
    }),
  ],
});

usePolicy.subscribe((state) => {
  const insert = withPlainBreaks(draftText(state));
  if (insert === editor.state.doc.toString()) return;
  editor.dispatch({
    changes: { from: 0, to: editor.state.doc.length, insert },
    annotations: [fromStore.of(true), isolateHistory.of('full')],
  });
});

export function select({ from, to }: Span): void {
  const within = (offset: number) => Math.min(offset, editor.state.doc.length);
  editor.dispatch({
    selection: { anchor: within(from), head: within(to) },
    effects: EditorView.scrollIntoView(within(from), { y: 'center' }),
  });
  editor.focus();
}

export function goToLine(number: number): void {
  const { from } = editor.state.doc.line(Math.min(number, editor.state.doc.lines));
  select({ from, to: from });
}

/** Does nothing if the text has changed since it was reviewed, as the fix would land in the wrong place. */
export function applyFix(fix: Fix): void {
  if (useReview.getState().text !== editor.state.doc.toString()) return;
  editor.dispatch({ changes: fix, annotations: isolateHistory.of('full') });
  select({ from: fix.from + fix.insert.length, to: fix.from + fix.insert.length });
}

export function nameOfFix({ from, to, insert, name }: Fix): string {
  if (name !== undefined) return visibleLine(name);
  const text = visibleLine(insert.trim());
  if (text === '') return from === to ? 'Add a space' : 'Remove it';
  return `${from === to ? 'Add' : 'Change to'} ${text.length > 32 ? `${text.slice(0, 32)}…` : text}`;
}

useCounts.subscribe((now, before) => {
  const counts = shownCounts(now);
  if (counts !== shownCounts(before)) editor.dispatch({ effects: setCounts.of(counts?.rules ?? []) });
});

useReview.subscribe(({ text, errors, warnings }) => {
  if (text !== editor.state.doc.toString()) return;
  const marked =
    (severity: 'error' | 'warning') =>
    ({ from, to, message, help, fix }: Diagnostic) => ({
      from,
      to,
      severity,
      message: help ? `${message} ${help}` : message,
      actions: fix ? [{ name: nameOfFix(fix), apply: () => applyFix(fix) }] : [],
    });
  editor.dispatch(setDiagnostics(editor.state, [...errors.map(marked('error')), ...warnings.map(marked('warning'))]));
});
