import { createRef } from 'react';

/** The two controls that keys and buttons all over the Log send the focus to. */
export const filterInput = createRef<HTMLInputElement>();
export const grid = createRef<HTMLTableElement>();

/** Where the focus goes when the control that had it is removed: the first of these that is there. */
const HEIRS: [from: string, to: string[]][] = [
  ['.facets', ['.facets input', '.filter-box input']],
  ['.histogram', ['.histogram-bars', '.filter-box input']],
  ['.filter-bar', ['.filter-box input']],
  ['.detail', ['.detail', '.calls', '.runs', '.filter-box input']],
  ['*', ['.calls', '.runs', '.filter-box input', '.detail']],
];

/** A ref that keeps the keyboard's place in the Log, where a browser would drop the focus to the page. */
export function keepFocus(root: HTMLElement | null) {
  if (!root) return;
  let last: { control: Element; facet: Element | null; heirs: string[] } | undefined;
  const note = ({ target: control }: Event) => {
    if (!(control instanceof Element)) return;
    const heirs = HEIRS.find(([from]) => control.closest(from))?.[1] ?? [];
    last = root.contains(control) ? { control, facet: control.closest('.facets fieldset'), heirs } : undefined;
  };
  const observer = new MutationObserver(() => {
    if (!last || last.control.isConnected || document.activeElement !== document.body) return;
    const near = last.facet?.isConnected ? last.facet.querySelector('input') : null;
    const heirs = [near, ...last.heirs.map((heir) => root.querySelector<HTMLElement>(heir))];
    heirs.find((heir) => heir && !heir.closest('[inert]'))?.focus({ preventScroll: true });
  });
  observer.observe(root, { childList: true, subtree: true });
  addEventListener('focusin', note);
  return () => {
    observer.disconnect();
    removeEventListener('focusin', note);
  };
}
