// A report as one HTML page, which runs nothing and loads nothing.
import { counted, formatNumber } from '../../../core/call/wording';
import { localTimeWithOffset, zoneName } from '../local-time';
import type { Report } from '../report';
import { approvals, approvalsVerdict } from './approvals';
import { days } from './days';
import { exceptions, exceptionsVerdict } from './exceptions';
import { type Content, facts, html, mark } from './html';
import { decidedAgain, integrity, replayVerdict, signatureVerdict, verdict } from './integrity';
import { howToCheck, limits } from './limits';
import { agentNames, callsIn, gapsOf, periodName, scope } from './scope';
import { STYLE } from './style';
import { totals } from './totals';
import { versions } from './versions';

const SECTIONS: [title: string, content: (report: Report) => Content][] = [
  ['What this report covers', scope],
  ['The check of the journal', integrity],
  ['The decisions, made again', decidedAgain],
  ['Policy versions', versions],
  ['Approvals', approvals],
  ['Totals', totals],
  ['Calls by day', days],
  ['Blocks, time-outs and unknown outcomes', exceptions],
  ['What none of this proves', limits],
  ['How to check it', howToCheck],
];

export function reportPage(report: Report): string {
  const { request } = report.figures;
  const sections = SECTIONS.map(
    ([title, content], at) =>
      html`<section tabindex="0" id="part-${at + 1}">
        <h2>${at + 1}. ${title}</h2>
        ${content(report)}
      </section>`,
  );
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Audit report: ${periodName(request)}</title>
        ${STYLE}
      </head>
      <body>
        <header>
          <h1>Audit report</h1>
          <p class="period">
            ${periodName(request)}, ${request.agents.length === 0 ? 'all agents' : ['only ', agentNames(request)]}
          </p>
          <p class="small">
            The tool calls of AI agents, from the journal that okay-guard kept of them. Times are in ${zoneName()}. Made
            on <time>${localTimeWithOffset(request.now)}</time>.
          </p>
        </header>
        <main>${summary(report)}${sections}</main>
      </body>
    </html> `.source;
}

function summary(report: Report): Content {
  const { figures, check } = report;
  const { enforced, imported, undated } = figures.byKind;
  const [live, dated, timeless] = [enforced, imported, undated].map((kind) => formatNumber(callsIn(kind)));
  const see = (part: number) => html` <a class="small" href="#part-${part}">(part ${part})</a>`;
  return [
    check.verdict === 'broken' &&
      html`<p class="alarm">
        ${mark('bad', 'Do not rely on these figures.')} The journal failed its check, and they count its lines as they
        now stand.
      </p>`,
    facts([
      [
        'Calls',
        [
          `${counted(figures.calls, 'call')}: ${live} enforced, ${dated} imported with a time, ${timeless} imported and undated. `,
          gapsOf(report).length > 0 && mark('warn', 'There may be gaps.'),
          see(1),
        ],
      ],
      ['Journal', [verdict(report), see(2)]],
      ['Signature', signatureVerdict(report)],
      ['Decisions', [replayVerdict(report), see(3)]],
      ['Policy', [`${counted(report.versions.length, 'version')}.`, see(4)]],
      ['Approvals', [approvalsVerdict(figures.approvals), see(5)]],
      ['Exceptions', [exceptionsVerdict(figures.exceptions), see(8)]],
    ]),
  ];
}
