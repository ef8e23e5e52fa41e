import { Keyboard } from 'lucide-react';
import { useEffect, useState } from 'react';
import { IconButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Facts } from '../kit/Facts';
import { useRoute } from '../route';
import { filterInput, grid } from './focus';
import { closeRecord, moveCursor, openCursor, useSelection } from './selection-store';
import { ROW_HEIGHT } from './table/scrolling';

const KEYS = [
  [['/'], 'Go to the filter, where ↓ shows suggestions'],
  [['j', '↓'], 'Next row'],
  [['k', '↑'], 'Previous row'],
  [['Home', 'End'], 'Newest row, oldest row'],
  [['Enter'], 'Open the row'],
  [['Esc'], 'Close the record'],
  [['Shift', '←', '→'], 'On the histogram, select a time; Enter narrows to it'],
  [['-'], 'On a facet, leave that value out'],
  [['Alt', 'click'], 'On a cell, filter by its value'],
] as const;

const TERMS = [
  ['decision:ask,block', 'Either value'],
  ['-service:mail', 'Anything but'],
  ['operation:get_*', '* is any text'],
  ['amount:>1000', 'Any argument, such as items[*].price'],
  ['label.ticket:881 answer.total:>0', 'A label, or a value in the answer'],
  ['runs:"git push" writes:src/**', 'As in a policy, and so are touches: and does:'],
  ['project:shop request:refund', 'Where it worked, and what the user wrote'],
  ['since:7d until:today', 'A duration or a date'],
  ['"gift card"', 'Text anywhere in the record'],
];

/** The Log's keys, and the button and dialog that list them. */
export function Shortcuts() {
  const [helping, setHelping] = useState(false);

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (!isBare(event)) return;
      const { key, target } = event;
      const ofCalls = useRoute.getState().view !== 'runs';
      const rows = ofCalls ? rowsToMove(event) : undefined;
      if (rows !== undefined) {
        moveCursor(rows);
        grid.current?.focus({ preventScroll: true });
      } else if (key === '/') filterInput.current?.focus();
      else if (key === '?') setHelping(true);
      else if (key === 'Enter' && ofCalls && (target === grid.current || target === document.body)) openCursor();
      else if (key === 'Escape' && useSelection.getState().open) {
        closeRecord({ keepCursor: true });
        requestAnimationFrame(() => grid.current?.focus({ preventScroll: true }));
      } else if (key === 'Escape') useSelection.setState({ cursor: undefined });
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  return (
    <>
      <IconButton label="Keys and terms" icon={Keyboard} onClick={() => setHelping(true)} />
      {helping && (
        <Dialog title="Keys and terms" onClose={() => setHelping(false)} cancel="Close">
          <Facts
            className="shortcuts"
            facts={KEYS.map(([keys, does]) => [keys.map((key) => <kbd key={key}>{key}</kbd>), does])}
          />
          <Facts className="shortcuts" facts={TERMS.map(([term, means]) => [<p className="mono">{term}</p>, means])} />
        </Dialog>
      )}
    </>
  );
}

/** Whether a key is neither typed into something, nor the browser's, nor taken by a control. */
function isBare({ target, defaultPrevented, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const busy = 'input:not([type=checkbox], [type=file]), textarea, select, [contenteditable], [role=dialog]';
  return !(defaultPrevented || ctrlKey || metaKey || altKey || (target instanceof Element && target.closest(busy)));
}

function rowsToMove({ key, target }: KeyboardEvent): number | undefined {
  const page = Math.max(1, Math.floor((grid.current?.clientHeight ?? 0) / ROW_HEIGHT) - 2);
  const letters = { j: 1, k: -1 };
  const arrows = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity };
  // These panes scroll by the arrows themselves.
  const scrolls = target instanceof Element && target.closest('.detail, .drawer, .facets, .log-results');
  const moves: Partial<Record<string, number>> = scrolls ? letters : { ...letters, ...arrows };
  return moves[key];
}
