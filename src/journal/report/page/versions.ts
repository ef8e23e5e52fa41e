import type { StructuredPatchHunk } from 'diff';
import { localTime } from '../local-time';
import type { ReportedVersion } from '../policy-versions';
import type { Report } from '../report';
import { code, type Content, facts, html, mark, userText } from './html';
import { shortHash } from './integrity';
import { textLines } from '../../../core/text/lines';

export function versions({ versions: all }: Report): Content {
  if (all.length === 0) return html`<p>The journal names no policy for this period.</p>`;
  return all.map((version, at) => {
    const { hash, text, previous } = version;
    const follows = previous?.hunks !== undefined && previous.hash === all[at - 1]?.hash;
    return [
      html`<h3>Version ${at + 1} of ${all.length}: ${code(shortHash(hash))}</h3>`,
      facts([
        ['Put in force', when(version)],
        ['By', version.by ? userText(version.by) : mark('warn', 'No name recorded')],
        ['Reason', version.reason !== undefined && userText(version.reason)],
        ['Signature', version.unsigned && mark('warn', 'None: this entry was added after the journal was signed.')],
        ['SHA-256', code(hash)],
      ]),
      previous && changes(previous),
      text === undefined
        ? html`<p>${mark('bad', 'The journal has no text that matches this hash.')}</p>`
        : !follows && [html`<p>Its whole text:</p>`, whole(text)],
    ];
  });
}

function when({ time, after, firstRecord }: ReportedVersion): string {
  if (firstRecord !== undefined) return `Not recorded. Its first record is #${firstRecord}, of ${localTime(time)}.`;
  if (after === undefined) return localTime(time);
  return `${localTime(time)}, ${after === 0 ? 'before the first record' : `after record #${after}`}`;
}

function changes({ hash, hunks }: NonNullable<ReportedVersion['previous']>): Content {
  const before = code(shortHash(hash));
  if (!hunks) return html`<p>It could not be compared line by line with the version before it, ${before}.</p>`;
  if (hunks.length === 0) return html`<p>No line differs from the version before it, ${before}.</p>`;
  return [
    html`<p>What changed from the version before it, ${before} (+ added, − removed):</p>`,
    html`<div class="policy">${hunks.map((hunk, at) => [at > 0 && html`<hr />`, hunkLines(hunk)])}</div>`,
  ];
}

function hunkLines({ newStart, lines }: StructuredPatchHunk): Content {
  let number = newStart;
  return lines.map((line) => {
    const text = line.slice(1);
    if (line.startsWith('-')) return html`<del>${['', '−', text].map(code)}</del>`;
    if (line.startsWith('+')) return html`<ins>${[String(number++), '+', text].map(code)}</ins>`;
    return plainLine(number++, text);
  });
}

const plainLine = (number: number, text: string) => html`<div>${[String(number), '', text].map(code)}</div>`;

function whole(text: string): Content {
  const lines = textLines(text.trimEnd());
  return html`<div class="policy">${lines.map((line, at) => plainLine(at + 1, line))}</div>`;
}
