import { counted } from '../../../core/call/wording';
import { ERROR_ANSWER_REMEDY } from '../../../policy/error-answers';
import { spellPlace } from '../../search/place';
import { formatTotal } from '../../search/total';
import { type AmountRow, type Amounts, OUTCOMES } from '../amounts';
import type { RecordNumbers } from '../record-numbers';
import type { Report } from '../report';
import { code, type Content, html, mark, small, table, userText } from './html';
import { recordNumbers } from './integrity';

export function totals({ figures: { amounts } }: Report): Content {
  if (amounts.length === 0) return html`<p>No argument was chosen to be totalled.</p>`;
  return [
    html`<p>
      Exact sums, in whatever unit the agent or the service used. An argument counts as the approver left it, and a
      number counts also when it was sent as text. Calls that name different currencies are kept apart.
    </p>`,
    amounts.map(totalsOf),
  ];
}

function totalsOf({ place, rows, notNumbers, notKept, errorAnswers }: Amounts, at: number): Content {
  const sorted = [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => row(each));
  return [
    html`<h3>The ${place.root === 'arguments' ? 'argument' : 'value'} ${code(spellPlace(place))}</h3>`,
    errorAnswers.count > 0 &&
      html`<p>
        ${mark('warn', 'Succeeded may be too high.')} It includes ${counted(errorAnswers.count, 'call')} whose answer
        reads as an error: ${recordNumbers(errorAnswers)}. ${ERROR_ANSWER_REMEDY}
      </p>`,
    sorted.length === 0
      ? html`<p>No call in this report has a number there.</p>`
      : table(`totals-${at + 1}`, ['Operation', ['Succeeded'], ['Failed'], ['Outcome unknown'], ['Not sent']], sorted),
    leftOut(notNumbers, 'with a value there that is no number, such as a masked one'),
    leftOut(notKept, 'not kept whole, which may have held more'),
  ];
}

function row({ operation, currency, imported, byOutcome }: AmountRow): Content[] {
  const cells = OUTCOMES.map((outcome) => {
    const cell = byOutcome.get(outcome);
    return cell ? [formatTotal(cell.total), small(counted(cell.calls, 'call'))] : '–';
  });
  const name = [userText(operation), currency !== undefined && [' in ', userText(currency)]];
  return [[name, small(imported ? 'imported' : 'enforced')], ...cells];
}

function leftOut(records: RecordNumbers, why: string): Content {
  if (records.count === 0) return undefined;
  return html`<p>
    ${mark('warn', 'The totals may be short.')} ${counted(records.count, 'call')} ${why}: ${recordNumbers(records)}.
  </p>`;
}
