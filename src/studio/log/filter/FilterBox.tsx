import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { formatNumber } from '../../../core/call/wording';
import type { Problem } from '../../../journal/search/filter';
import { UserText } from '../../kit/UserText';
import { navigate, useRoute } from '../../route';
import { textOf } from '../../../policy/explain/preview';
import { filterInput, grid } from '../focus';
import { suggest, type Suggestion } from './suggestions';
import { useLoaded } from '../../kit/use-loaded';
import { useView } from '../view-store';
import '../../kit/overlay.css';
import './filter.css';

interface FilterBoxProps {
  /** The id of the element that gives the reason for a bad term. */
  problemId: string;
  /** They are underlined while the filter has no bad term. */
  hints: Problem[];
}

export function FilterBox({ problemId, hints }: FilterBoxProps) {
  const text = useRoute((route) => route.filter);
  const problems = useView((view) => view.problems);
  const marks = problems.length > 0 ? problems : hints;
  const listId = useId();
  const underlines = useRef<HTMLDivElement>(null);
  /** One step of Back undoes one spell of typing. */
  const typing = useRef(false);
  /** What is being completed. Absent while there are no suggestions to show. */
  const [asking, setAsking] = useState<{ text: string; caret: number }>();
  const [active, setActive] = useState(-1);

  const { value: offer, fresh } = useLoaded(
    () => asking && suggest(asking.text, asking.caret, useView.getState().chunks),
    [asking],
  );
  const suggestions = asking?.text === text && offer ? offer.suggestions : [];

  const ask = (box?: HTMLInputElement) => {
    setAsking(box && { text: box.value, caret: box.selectionStart ?? box.value.length });
    setActive(-1);
  };
  const change = (filter: string) => {
    navigate({ filter }, { replace: typing.current });
    typing.current = true;
  };
  const accept = ({ text: term }: Suggestion) => {
    const box = filterInput.current;
    if (!offer || !fresh || !box) return;
    const more = term.endsWith(':') || /^(label|answer)\.$/.test(term);
    const head = text.slice(0, offer.from) + term + (more ? '' : ' ');
    const tail = text.slice(offer.to);
    flushSync(() => change(head + (more ? tail : tail.trimStart())));
    box.setSelectionRange(head.length, head.length);
    ask(more ? box : undefined);
  };

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const { key } = event;
    const chosen = suggestions[active];
    if (event.nativeEvent.isComposing) return;
    if ((key === 'ArrowDown' || key === 'ArrowUp') && suggestions.length > 0) {
      setActive((key === 'ArrowDown' ? active + 1 : Math.max(active, 0) - 1 + suggestions.length) % suggestions.length);
    } else if (key === 'ArrowDown') ask(event.currentTarget);
    else if ((key === 'Enter' || key === 'Tab') && chosen) accept(chosen);
    else if (key === 'Escape' && suggestions.length > 0) ask();
    else if (key !== 'Enter' && key !== 'Escape') return;
    else if (grid.current) grid.current.focus();
    else event.currentTarget.blur();
    event.preventDefault();
  };

  return (
    <div className="filter-box">
      <Search aria-hidden />
      <input
        ref={filterInput}
        type="search"
        className="input mono"
        aria-label="Filter"
        placeholder="Filter, such as  decision:block amount:>1000 since:7d refund"
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        aria-autocomplete="list"
        aria-controls={suggestions.length > 0 ? listId : undefined}
        aria-activedescendant={suggestions[active] && `${listId}-${active}`}
        aria-invalid={marks.length > 0 || undefined}
        aria-describedby={problemId}
        value={text}
        onChange={({ currentTarget: box }) => {
          change(box.value);
          ask(/\S$/.test(box.value.slice(0, box.selectionStart ?? 0)) ? box : undefined);
        }}
        onClick={({ currentTarget: box }) => ask(box)}
        onKeyDown={onKeyDown}
        onBlur={() => {
          typing.current = false;
          ask();
        }}
        onScroll={({ currentTarget: box }) => underlines.current?.scrollTo(box.scrollLeft, 0)}
      />
      <div ref={underlines} className={`filter-underlines mono ${marks === hints ? 'hint' : ''}`} aria-hidden>
        {marks.length > 0 && underlined(text, marks)}
      </div>
      {suggestions.length > 0 && (
        <ul
          id={listId}
          className="floating"
          role="listbox"
          aria-label="Suggestions"
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map((suggestion, index) => (
            <li
              key={suggestion.text}
              id={`${listId}-${index}`}
              className="baseline"
              role="option"
              aria-selected={index === active}
              onClick={() => accept(suggestion)}
            >
              <UserText className="mono truncate">{textOf(suggestion.text)}</UserText>
              <span className="muted small grow truncate">{suggestion.hint}</span>
              {suggestion.calls !== undefined && (
                <span className="muted small numeric">{formatNumber(suggestion.calls)}</span>
              )}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** A copy of the text that lies over the input, and is invisible but for a line under each bad term. */
function underlined(text: string, problems: Problem[]): ReactNode[] {
  return [
    ...problems.flatMap(({ from, to }, index) => [
      text.slice(problems[index - 1]?.to ?? 0, from),
      <u key={from}>{text.slice(from, to)}</u>,
    ]),
    text.slice(problems.at(-1)?.to),
  ];
}
