import type { Json } from '../../call/json';
import { ConditionError } from '../errors';
import type { FunctionCall, Term } from '../policy';
import { calculate, operandOf } from './numbers';
import { parseTime, WEEKDAYS } from './time';
import { Uncertain, type Value } from './uncertain';
import { wallTime } from '../../call/time-zones';

function timeOf(term: Term, found: Json): number {
  const time = typeof found === 'string' ? parseTime(found) : undefined;
  if (time === undefined) throw new ConditionError({ term, found, wanted: 'an ISO time' });
  return time;
}

/** As a browser reads it, less the dot that may end a name. */
function hostOf(term: Term, found: Json): string {
  const host = typeof found === 'string' && URL.canParse(found) ? new URL(found).hostname : '';
  if (host === '') throw new ConditionError({ term, found, wanted: 'a URL with a host' });
  return host.toLowerCase().replace(/\.$/, '');
}

function onTheClock(part: 'hour' | 'weekday', time: number, zone: string): Json {
  const wall = new Date(wallTime(time, zone));
  if (Number.isNaN(+wall)) throw new ConditionError('a calculation gave a time that is too far off');
  return part === 'hour' ? wall.getUTCHours() : String(WEEKDAYS.at(wall.getUTCDay() - 1));
}

/** `values` are those of its terms. `now` is the decision's time. */
export function applyFunction(call: FunctionCall, [a, b]: Value[], now: string | undefined): Value {
  const {
    name,
    terms: [first = call, second = call],
  } = call;
  if (name === 'now') return now === undefined ? undefined : Date.parse(now);
  if (name === 'min' || name === 'max') return calculate(operandOf(first, a), name, operandOf(second, b));
  if (a === undefined || a === null) return undefined;
  if (a instanceof Uncertain) return new Uncertain(a.doubt);
  switch (name) {
    case 'time':
      return timeOf(first, a);
    case 'host':
      return hostOf(first, a);
    case 'hour':
    case 'weekday':
      return onTheClock(name, a as number, b as string);
  }
}
