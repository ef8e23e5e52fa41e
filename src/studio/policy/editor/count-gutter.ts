// Beside each rule, how many recorded calls it decides and how many would change. A gutter is hidden from screen
// readers, so `Counts.tsx` says the same in words.
import { type Extension, RangeSet, StateEffect, StateField } from '@codemirror/state';
import { gutter, GutterMarker } from '@codemirror/view';
import { formatNumber } from '../../../core/call/wording';
import { DEFAULT_LINE } from '../../../policy/replay/report';
import type { LiveCount } from '../../../policy/replay/rule-counts';
import { ruleSentence } from '../count-sentences';

const compact = new Intl.NumberFormat('en', { notation: 'compact', roundingMode: 'trunc' });

function span(className: string, ...parts: (string | Node)[]): HTMLElement {
  const element = Object.assign(document.createElement('span'), { className });
  element.append(...parts);
  return element;
}

/** In full where there is room, and as `12K` on a phone. */
const figure = (count: number) => [span('wide', formatNumber(count)), span('narrow', compact.format(count))];

class CountMarker extends GutterMarker {
  constructor(private readonly count: LiveCount) {
    super();
  }

  override toDOM(): Node {
    const { decided, changed, undetermined } = this.count;
    const marker = span(
      'bar live-count',
      changed > 0 ? span('live-changed', ...figure(changed), span('wide', ' would change')) : '',
      span(
        'live-decided',
        ...figure(decided),
        ...(undetermined > 0 ? [span('wide', `–${formatNumber(decided + undetermined)}`), span('narrow', '+')] : []),
        span('wide', decided === 1 && undetermined === 0 ? ' call' : ' calls'),
        this.count.default?.isShared ? span('wide', ' in all') : '',
      ),
    );
    marker.title = ruleSentence(this.count);
    return marker;
  }
}

/** The counts of the text that the editor holds. */
export const setCounts = StateEffect.define<LiveCount[]>();

const markers = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty as RangeSet<GutterMarker>,
  update(shown, { docChanged, effects, newDoc }) {
    const counts = effects.find((effect) => effect.is(setCounts))?.value;
    if (!counts && !docChanged) return shown;
    const placed = (counts ?? []).filter(({ line }) => line !== DEFAULT_LINE && line <= newDoc.lines);
    return RangeSet.of(placed.map((count) => new CountMarker(count).range(newDoc.line(count.line).from)));
  },
});

export const countGutter: Extension = [
  markers,
  gutter({ class: 'live-counts', side: 'after', markers: ({ state }) => state.field(markers) }),
];
