import { formatNumber } from '../../../core/call/wording';
import type { ExceptionKind, Exceptions } from '../exceptions';
import type { Report } from '../report';
import { type Content, html, table, userText } from './html';
import { recordNumbers } from './integrity';
import { requestLine } from './request';

/** The first three are listed even when there are none, since an auditor asks about each. */
const KINDS: [kind: ExceptionKind, title: string, meaning: string][] = [
  ['blocked', 'Blocked', 'These calls were not sent.'],
  ['timed-out', 'Timed out', 'No one answered in time, so these calls were not sent.'],
  ['unknown', 'Outcome unknown', 'These calls were let through, and may have taken effect. Only the service can say.'],
  ['unanswered', 'Ended while waiting', 'These calls were held for a person, and ended before anyone answered.'],
  [
    'hindered',
    'Let through, and not sent',
    'Something else stopped these calls, such as an absent service or a newer policy.',
  ],
  [
    'imported-block',
    'Imported, and against the policy',
    'The policy would have blocked these calls. It was not there to stop them.',
  ],
  ['imported-unknown', 'Imported, with no outcome', 'The transcript does not say what came of these calls.'],
];

export function exceptionsVerdict({ byKind }: Exceptions): string {
  const count = (kind: ExceptionKind) => formatNumber(byKind.get(kind)?.calls ?? 0);
  const enforced = `${count('blocked')} blocked, ${count('timed-out')} timed out, ${count('unknown')} with an unknown outcome.`;
  if (!byKind.has('imported-block') && !byKind.has('imported-unknown')) return enforced;
  return `Enforced: ${enforced} Imported: ${count('imported-block')} against the policy, ${count('imported-unknown')} with no outcome.`;
}

export function exceptions({ figures }: Report): Content {
  const parts = KINDS.map(([kind, title, meaning], at) => {
    const found = figures.exceptions.byKind.get(kind);
    if (!found) return at < 3 && html`<h3>${title}: none</h3>`;
    const rows = [...found.groups.values()]
      .sort((a, b) => b.calls - a.calls)
      .map(({ operation, reason, calls, records, place }) => {
        const lead = `${records.count > 1 ? 'Before the first, the' : 'The'} user had written`;
        const why = [userText(reason), requestLine(figures.requests, place, lead)];
        return [userText(operation), why, calls, recordNumbers(records)];
      });
    return [
      html`<h3>${title}: ${found.calls}</h3>
        <p>${meaning}</p>`,
      table(kind, ['Operation', 'Why', ['Calls'], 'Records'], rows),
    ];
  });
  return html`<div class="exceptions">${parts}</div>`;
}
