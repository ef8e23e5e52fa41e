import { counted, formatDuration, formatNumber } from '../../../core/call/wording';
import type { RequestFinder } from '../../requests';
import type { Approval, Approvals } from '../approvals';
import { localTime } from '../local-time';
import type { Report } from '../report';
import { code, type Content, html, mark, small, table, userText } from './html';
import { requestLine } from './request';
import { recordNumbers } from './integrity';

const OUTCOMES = new Map([
  ['ok', 'Sent, and answered.'],
  ['error', 'Sent, and the service gave an error.'],
  ['unknown', 'Sent, and the outcome is unknown.'],
  ['not-sent', 'Not sent.'],
]);

const nameOf = (name?: string) => (name ? userText(name) : mark('warn', 'No name given'));

export function approvalsVerdict({ byName, approvedEarlier, handedOver }: Approvals): Content {
  return [
    answersVerdict(byName),
    approvedEarlier > 0 && ` ${counted(approvedEarlier, 'call')} went unasked under a remembered approval.`,
    handedOver.count > 0 &&
      ` ${counted(handedOver.count, 'question was', 'questions were')} handed to an agent’s own prompt.`,
  ];
}

function answersVerdict(byName: Approvals['byName']): Content {
  if (byName.size === 0) return 'No call was approved or refused by a person.';
  const sum = (of: 'approved' | 'changed' | 'refused') =>
    formatNumber([...byName.values()].reduce((total, each) => total + each[of], 0));
  const nameless = byName.get('');
  return [
    `${sum('approved')} approved, ${sum('changed')} of them with changed arguments. ${sum('refused')} refused. `,
    nameless && mark('warn', `${counted(nameless.approved + nameless.refused, 'answer has', 'answers have')} no name.`),
  ];
}

export function approvals({ figures }: Report): Content {
  const { rows, byName, lines } = figures.approvals;
  const people = Array.from(byName, ([name, { approved, changed, refused, longestWaitMs }]) => [
    nameOf(name),
    approved,
    changed,
    refused,
    formatDuration(longestWaitMs),
  ]);
  return [
    html`<p>${approvalsVerdict(figures.approvals)}</p>`,
    rows.length > 0 && [
      table(
        'approvers',
        ['Name, as they gave it', ['Approved'], ['Of those, changed'], ['Refused'], ['Longest wait']],
        people,
      ),
      table(
        'approvals-each',
        ['Record', 'What the agent asked for', 'Answer', ['Wait'], 'Changes, note and outcome'],
        rows.map((each) => row(each, figures.requests)),
      ),
    ],
    lines.length > 0 && [
      html`<p>The other ${counted(lines.length, 'answer has', 'answers have')} a line each.</p>`,
      html`<pre id="approvals-rest">${lines.join('\n')}</pre>`,
    ],
    notAnswered(figures.approvals),
  ];
}

function notAnswered({ covered, given, handedOver }: Approvals): Content {
  const rows = Array.from(covered, ([id, records]) => {
    const approval = given.get(id);
    const origin = approval
      ? [`#${approval.seq}, by `, nameOf(approval.name), small(userText(approval.remembered ?? ''))]
      : ['A call outside this report', small(code(id))];
    return [origin, records.count, recordNumbers(records)];
  });
  return [
    rows.length > 0 && [
      html`<h3>Under a remembered approval</h3>
        <p>No one answered for these calls. Each was covered by what a person gave at an earlier one.</p>`,
      table('approved-earlier', ['Given at', ['Calls'], 'Records'], rows),
    ],
    handedOver.count > 0 &&
      html`<h3>Handed over</h3>
        <p>
          The journal does not know who answered these at the agent’s own prompt, or how: ${recordNumbers(handedOver)}
        </p>`,
  ];
}

function row({ changes, note, remembered, waitMs, ...approval }: Approval, requests: RequestFinder): Content[] {
  const changed = changes?.map(({ name, from, to }) => html`<div>${userText(name)}: ${code(from)} → ${code(to)}</div>`);
  return [
    [`#${approval.seq}`, localTime(approval.time).split(' ').map(small)],
    [
      userText(approval.operation),
      ' by ',
      userText(approval.agent),
      small(code(approval.asked)),
      requestLine(requests, approval.place, 'The user had written'),
    ],
    [approval.approved ? 'Approved' : 'Refused', html`<div>${nameOf(approval.name)}</div>`],
    waitMs === undefined ? 'unknown' : formatDuration(waitMs),
    [
      changed && [
        html`<strong>Changed</strong>`,
        changed.length > 0 ? changed : html`<div>Only a value that is masked or cut.</div>`,
      ],
      note !== undefined && html`<div>“${userText(note)}”</div>`,
      remembered !== undefined && html`<div><strong>Remembered</strong> ${userText(remembered)}</div>`,
      small(
        approval.blockedAfter ? 'Decided again, and blocked.' : (OUTCOMES.get(approval.outcome) ?? approval.outcome),
      ),
    ],
  ];
}
