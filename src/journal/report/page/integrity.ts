// The check's verdict, and whether the policies decide the calls the same again.
import { REREAD } from '../../../policy/replay/sentences';
import { counted, formatNumber } from '../../../core/call/wording';
import type { Signature } from '../../../core/signing/read-signature';
import { coverage, findingLine, headline, signatureSentence } from '../../findings/sentences';
import { printCheckpoint } from '../../checkpoint';
import { RESULTS } from '../decide-again';
import { type RecordNumbers, spellSpans } from '../record-numbers';
import { replayCounts, type Report } from '../report';
import { code, type Content, facts, html, mark, paragraphs, small, table, userText } from './html';

const MOST_FINDINGS = 100;
const RESULT_NAMES = { same: 'The same', different: 'Otherwise', undetermined: 'Cannot be told', reread: 'Set apart' };
const KEEP_IT = 'Keep this line. Given to a later check, it shows whether these records were rewritten or cut off.';
const COMPARE_IT = 'Compare it with the one that the journal’s keeper gave you by another way.';

export const shortHash = (hash: string): string => hash.slice(0, 12);

export const recordNumbers = ({ spans }: RecordNumbers): Content =>
  html`<span class="${spans.length > 100 ? 'many' : 'few'}">${spellSpans(spans)}</span>`;

export function verdict({ check }: Report): Content {
  return mark(check.passed ? 'good' : check.verdict === 'broken' ? 'bad' : 'warn', headline(check));
}

export function signatureVerdict({ check: { signature, verdict } }: Report): Content {
  if (!signature || signature.state === 'unsigned') return mark('warn', 'Not signed.');
  const { state, key, head } = signature;
  if (!key || !head || state === 'invalid' || state === 'not-held' || state === 'too-old' || verdict === 'broken') {
    return mark('bad', 'The signature does not confirm these records.');
  }
  if (state === 'unchecked') return mark('warn', 'The signature was not checked.');
  const signed = [`Signed through #${head.seq} by the key `, code(key.fingerprint), '. '];
  if (state === 'confirmed') return [signed, 'Whoever made this report supplied that key.'];
  return [
    signed,
    state === 'other-key' ? mark('bad', 'That is not the expected key.') : mark('warn', 'The key is unconfirmed.'),
  ];
}

/** A studio that restores a journal signs with a key of its own. */
function otherKeys({ key, keys, from = 1 }: Signature): Content {
  const others = keys.filter((text) => text !== key?.text);
  if (others.length === 0 && from === 1) return undefined;
  return paragraphs([
    from > 1 && `The files say that this key took the journal over at #${from}, as happens at a restore.`,
    others.length > 0 && 'They also list these keys, for which nothing here vouches:',
    ...others.map(code),
  ]);
}

export function integrity(report: Report): Content {
  const { check, chain } = report;
  const { signature } = check;
  const head = signature?.head ?? chain?.head;
  const findings = check.findings.slice(0, MOST_FINDINGS).map((each) => html`<li>${userText(findingLine(each))}</li>`);
  const more = check.total - findings.length;
  return [
    html`<p>
      The check read
      ${signature?.period ? 'a period’s zip, not the whole journal' : 'the whole journal, not the period alone'}, and
      worked out every hash again. Below, “you” is whoever made this report.
    </p>`,
    facts([
      [
        'Verdict',
        [
          verdict(report),
          findings.length > 0 &&
            html`<ul>
              ${findings}
            </ul>`,
          more > 0 && `The command lists ${counted(more, 'more finding')}.`,
        ],
      ],
      ['What it covered', paragraphs(coverage(check))],
      ['Checkpoint', head && head.seq > 0 ? [code(printCheckpoint(head)), small(KEEP_IT)] : 'None.'],
      ['Signature', signatureSentence(check) ?? 'The journal is not signed.'],
      ['Key’s fingerprint', signature?.key && [code(signature.key.fingerprint), small(COMPARE_IT)]],
      ['Other keys', signature && otherKeys(signature)],
      ['Signed checkpoint', signature?.note !== undefined && html`<pre>${signature.note.trimEnd()}</pre>`],
    ]),
  ];
}

export function replayVerdict(report: Report): Content {
  const { same, different, undetermined, reread } = replayCounts(report);
  if (report.figures.records === 0) return 'There is no call to decide again.';
  const sentences = [
    different > 0 && `${counted(different, 'call is', 'calls are')} decided otherwise than recorded. `,
    `${formatNumber(same)} of ${counted(report.figures.records, 'call')} ${same === 1 ? 'is' : 'are'} decided the same again.`,
    undetermined > 0 && ` For ${formatNumber(undetermined)}, it cannot be told.`,
    reread > 0 && ` ${formatNumber(reread)} set apart: ${REREAD}`,
  ];
  return mark(different > 0 ? 'bad' : undetermined > 0 ? 'warn' : 'good', sentences);
}

export function decidedAgain(report: Report): Content {
  const columns = RESULTS.filter((result) => result !== 'reread' || replayCounts(report).reread > 0);
  const counts: Content[][] = [];
  const reasons: Content[][] = [];
  for (const policy of report.decidedAgain) {
    const label = [userText(policy.name), ' ', code(shortHash(policy.hash))];
    const own = replayCounts({ decidedAgain: [policy] });
    counts.push([label, Object.values(own).reduce((sum, count) => sum + count), ...columns.map((each) => own[each])]);
    const inOrder = [...policy.byReason].sort(([, a], [, b]) => RESULTS.indexOf(a.result) - RESULTS.indexOf(b.result));
    for (const [why, { result, records }] of inOrder) {
      const words = result === 'different' ? mark('bad', why) : userText(why);
      if (result !== 'same') reasons.push([label, words, records.count, recordNumbers(records)]);
    }
  }
  return [
    html`<p>${replayVerdict(report)}</p>`,
    counts.length > 0 && [
      html`<p>
        Each call was decided again by the policy that its record names, with the calls that came before it. Where a
        rule needs a value that was masked, cut or removed, the record’s own account of that rule is taken. A call that
        could not be read, or that no tab answered, is blocked by any policy, and counts as the same.
      </p>`,
      table('replay', ['Policy', ['Calls'], ...columns.map((each): [string] => [RESULT_NAMES[each]])], counts),
    ],
    reasons.length > 0 &&
      html`<div class="exceptions">${table('replay-reasons', ['Policy', 'Why', ['Calls'], 'Records'], reasons)}</div>`,
  ];
}
