// What a report covers, and what is absent from it.
import { counted, formatNumber } from '../../../core/call/wording';
import { isPeriod } from '../../findings/sentences';
import type { ByEffect, CallKind, Figures } from '../figures';
import { localTime, localTimeWithOffset, zoneName } from '../local-time';
import { spellSpans } from '../record-numbers';
import type { Report } from '../report';
import type { ReportRequest } from '../request';
import { type Content, facts, html, paragraphs, table, userText } from './html';

const KINDS: [CallKind, string][] = [
  ['enforced', 'Enforced'],
  ['imported', 'Imported, with a time'],
  ['undated', 'Imported, undated'],
];

export const callsIn = ({ allow, ask, block }: ByEffect): number => allow + ask + block;

/** `2026-12-01 to 2026-12-31`, with the time of day where a period does not begin or end with its day. */
export function periodName({ start, end }: ReportRequest): string {
  const [from, to] = [localTime(start).replace(' 00:00:00', ''), localTime(end - 1).replace(' 23:59:59', '')];
  if (start === -Infinity) return end === Infinity ? 'The whole journal' : `Up to ${to}`;
  return end === Infinity ? `From ${from} on` : `${from} to ${to}`;
}

export function scope(report: Report): Content {
  const { request, period, newest, byKind, byAgent, calls } = report.figures;
  const { start, end, now } = request;
  const kinds = KINDS.map(([kind, name]) => {
    const { allow, ask, block } = byKind[kind];
    return [name, callsIn(byKind[kind]), allow, ask, block];
  });
  const agents = [...byAgent]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([agent, each]) => [userText(agent), each.enforced, each.imported, each.undated]);
  const gaps = gapsOf(report);
  return [
    facts([
      ['From', start === -Infinity ? 'The journal’s start' : localTimeWithOffset(start)],
      ['To', end === Infinity ? 'The journal’s end' : localTimeWithOffset(end - 1)],
      ['Time zone', `${zoneName()}, for every day and time in this report`],
      ['Agents', request.agents.length === 0 ? 'All' : agentNames(request)],
      ['Records', period.stretch ? rangeOf(report.figures) : 'No record is in this period.'],
      [
        'Newest record',
        newest &&
          newest.time < end &&
          `#${newest.seq}, of ${localTime(newest.time)}. If this report is of a copy, calls made after it was taken are not here.`,
      ],
      ['Gaps', gaps.length === 0 ? 'None. No record is missing from the journal.' : paragraphs(gaps)],
    ]),
    end > now && end < Infinity && html`<p>The period had not ended when this report was made.</p>`,
    calls > 0 && [
      table('calls', ['Kind of call', ['Calls'], ['Allow'], ['Ask a person'], ['Block']], kinds),
      html`<p class="small">
        An enforced call went through okay-guard, and was sent only if the policy or a person let it. An imported call
        was read from a transcript after it had happened: its decision is what the policy would have said. An undated
        one came with no time, and is placed by when it was imported.
      </p>`,
    ],
    agents.length > 0 &&
      table('agents', ['Agent', ['Enforced'], ['Imported, with a time'], ['Imported, undated']], agents),
  ];
}

export const agentNames = ({ agents }: ReportRequest): Content =>
  agents.map((agent, at) => [at > 0 && ', ', userText(agent)]);

function rangeOf({ period: { stretch }, records, otherAgents }: Figures): Content {
  if (!stretch) return undefined;
  const outside = stretch.records - records - otherAgents;
  return [
    `#${stretch.first.record.seq} to #${stretch.last.record.seq}: ${counted(stretch.records, 'record')}. `,
    `This report covers ${records === stretch.records ? 'them all' : formatNumber(records)}.`,
    otherAgents > 0 && ` It leaves out ${counted(otherAgents, 'call')} by other agents.`,
    outside > 0 && ` It leaves out ${counted(outside, 'call')} made outside the period and recorded among these.`,
  ];
}

/** A missing record has no time to go by, so one anywhere in the journal may be of the period. */
export function gapsOf({ figures, chain, check }: Report): string[] {
  const { present, oldest, unreadable, undatedElsewhere, request } = figures;
  const first = chain?.start.seq ?? oldest?.seq ?? 1;
  const last = present.spans.reduce((most, [, to]) => Math.max(most, to), chain?.head.seq ?? 0);
  const missing = present.absent(first, last);
  const count = missing.reduce((sum, [from, to]) => sum + to - from + 1, 0);
  const gaps = [
    ...figures.outages.sentences(),
    ...figures.timeSetBack
      .filter(({ from, to }) => Math.max(from, to) >= request.start)
      .map(
        ({ seq, from, to }) =>
          `The clock had been ahead, and at #${seq} a person set the journal’s time back from ${localTime(from)} to ${localTime(to)}. Calls just before that record are dated too late, and may be in the wrong period.`,
      ),
    count > 0 &&
      `${counted(count, 'record is', 'records are')} missing, and may be of this period: ${spellSpans(missing)}.`,
    unreadable > 0 &&
      `${counted(unreadable, 'line')} of the journal could not be read. No figure includes ${unreadable === 1 ? 'it' : 'them'}.`,
    first > 1 &&
      !(oldest && oldest.time < request.start) &&
      `The journal lacks the records before #${first}${oldest ? `, and its oldest is of ${localTime(oldest.time)}` : ''}. Earlier calls in the period are not in this report.`,
    chain?.started &&
      Date.parse(chain.started.time) > request.start &&
      `This journal was started on ${localTime(Date.parse(chain.started.time))} in place of another, whose calls are not in this report.`,
    isPeriod(check) &&
      `These files are only #${first} to #${last} of a longer journal, whose other records may be of this period too.`,
    !chain && 'No chain.json came with these lines, so records may be missing from their end.',
    undatedElsewhere > 0 &&
      `${counted(undatedElsewhere, 'undated call was', 'undated calls were')} imported outside the period, and may have been made in it.`,
  ];
  return gaps.filter((gap) => typeof gap === 'string');
}
