import { type ReactNode, useState } from 'react';
import { formatNumber } from '../../core/call/wording';
import { Button } from '../kit/Button';

const MORE_AT_A_TIME = 50;

interface PagedProps<Item> {
  items: readonly Item[];
  /** How many are drawn before the user asks for more. */
  first: number;
  className: string;
  /** What an item's `li` holds. */
  children: (item: Item, index: number) => ReactNode;
}

export function Paged<Item>({ items, first, className, children: draw }: PagedProps<Item>) {
  const [limit, setLimit] = useState(first);
  const left = items.length - limit;
  return (
    <ul className={className}>
      {items.slice(0, limit).map((item, index) => (
        <li key={index}>{draw(item, index)}</li>
      ))}
      {left > 0 && (
        <li>
          <Button kind="quiet" onClick={() => setLimit(limit + MORE_AT_A_TIME)}>
            Show {formatNumber(Math.min(left, MORE_AT_A_TIME))} more
          </Button>
        </li>
      )}
    </ul>
  );
}
