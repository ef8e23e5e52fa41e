import type { Json } from '../../core/call/json';
import { type Decimal, decimalOf, numberIn, unitsAt } from './numbers';

/** An exact sum of the numbers as the journal spells them, in quotes or not: 0.1 and 0.2 make 0.3. */
export interface Total extends Decimal {
  numbers: number;
  /** Values that are not numbers, and so are not in the sum. */
  others: number;
  /** Calls that have no value there but were cut, so that they may have had one. */
  cut: number;
}

export function newTotal(): Total {
  return { units: 0n, scale: 0, numbers: 0, others: 0, cut: 0 };
}

export function addTo(total: Total, value: Json): void {
  const number = typeof value === 'object' ? undefined : numberIn(String(value));
  if (number !== undefined) mergeInto(total, { ...decimalOf(number), numbers: 1, others: 0, cut: 0 });
  else if (value !== null) total.others++;
}

export function mergeInto(total: Total, more: Total): void {
  const scale = Math.max(total.scale, more.scale);
  total.units = unitsAt(total, scale) + unitsAt(more, scale);
  total.scale = scale;
  total.numbers += more.numbers;
  total.others += more.others;
  total.cut += more.cut;
}

/** `-1,234.5` */
export function formatTotal({ units, scale }: Total): string {
  const size = units < 0n ? -units : units;
  const one = 10n ** BigInt(scale);
  const fraction = String(size % one)
    .padStart(scale, '0')
    .replace(/0+$/, '');
  return `${units < 0n ? '-' : ''}${(size / one).toLocaleString('en-US')}${fraction && `.${fraction}`}`;
}
