// Numbers with more digits than a double holds, which a policy reads as the nearest double.
import { fitsDouble } from '../../core/call/doubles';
import type { Policy } from '../../core/policy/policy';
import { problemAt } from '../../core/syntax/diagnostic';
import { shown } from '../../core/syntax/quoting';
import type { Node } from '../../core/syntax/statements';
import { statementsMatching } from './conditions';
import type { Warning } from './warning';

/** A number needs many digits or a large exponent to be rounded, so most statements are not parsed again. */
const MAY_BE_ROUNDED = /[\d.]{16}|e-\d{3}/i;

/** An `expect` line keeps such a number as text, as a call does. */
const numbersIn = (node: Node): Node[] =>
  node.name === 'Number' ? [node] : node.name === 'ExpectLine' ? [] : node.parts.flatMap(numbersIn);

export function* roundedNumbers(policy: Policy): Generator<Warning> {
  if (!MAY_BE_ROUNDED.test(policy.text)) return;
  for (const number of statementsMatching(policy, MAY_BE_ROUNDED).flatMap(numbersIn)) {
    if (fitsDouble(number.text)) continue;
    const read = String(Number(number.text));
    yield problemAt(
      number,
      `${shown(number.text)} has more digits than a number holds, so it is read as ${read}.`,
      `Write ${read}. A call carries so long a number as text: to match that, put it in double quotes.`,
      read,
    );
  }
}
