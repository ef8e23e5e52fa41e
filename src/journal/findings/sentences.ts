// A check's result in the words that the studio and the command share.
import { counted, formatNumber } from '../../core/call/wording';
import type { Chain } from '../../core/journal/chain';
import { FORMAT } from '../../core/journal/record';
import type { CheckResult, Finding } from './result';

export function headline(result: CheckResult): string {
  const { verdict, records, first, last, total, gaps, checkpoint } = result;
  const gone = aboutGone(result);
  const extent = `${counted(records, 'record')}, ${range(first, last)}`;
  if (verdict === 'whole') {
    const alone = `By itself, the chain holds: ${records === 0 ? 'it has no records' : extent}.`;
    if (checkpoint?.state === 'too-old') return `The checkpoint is too old to check, and confirms nothing. ${alone}`;
    if (checkpoint?.state === 'past-period')
      return `The checkpoint is from after this period, and confirms nothing in it. ${alone}`;
    if (result.unconfirmed) return `The journal is not confirmed by the key that you gave${gone}. ${alone}`;
    if (isPeriod(result)) return `The period is whole: ${extent}.`;
  }
  switch (verdict) {
    case 'whole':
      return `The journal is whole: ${records === 0 ? 'it has no records' : extent}${gone}.`;
    case 'broken':
      return `The journal is broken: ${counted(total, 'finding')} in ${counted(records, 'record')}.`;
    case 'extract':
      return `An extract of ${extent}${gaps > 0 ? `, with ${counted(gaps, 'gap')}` : ''}. Each matches its hash.`;
    case 'newer':
      return `The journal is in a newer format than this release reads (format ${FORMAT}). Update okay-guard to check it.`;
  }
}

export const isPeriod = ({ period, signature }: CheckResult): boolean => Boolean(period ?? signature?.period);

/** Whether the reader's key signed that the journal begins where it does, or later. */
const startIsSigned = ({ start = 1, signature }: CheckResult) =>
  signature?.state === 'confirmed' && start <= (signature.start ?? 1);

/** The end of the first sentence, for a journal that lacks its first records. */
function aboutGone(result: CheckResult): string {
  const { start = 1, unconfirmed, signature } = result;
  if (start === 1 || isPeriod(result)) return '';
  const gone = `; ${range(1, start - 1)} ${start > 2 ? 'are' : 'is'} gone`;
  const keyWasGiven = unconfirmed || signature?.state === 'confirmed';
  return keyWasGiven ? `${gone}, and the key ${startIsSigned(result) ? 'signed' : 'did not sign'} that start` : gone;
}

/** `changed: #3 does not match its hash. (2026-12-01.jsonl, line 3)` */
export function findingLine({ kind, text, place }: Finding): string {
  return `${kind}: ${text}${place === '' ? '' : ` (${place})`}`;
}

/** What the check covered and what it could not: the start, the policy texts, and what confirmed the end. */
export function coverage(result: CheckResult): string[] {
  return [
    ...aboutRestart(result),
    ...aboutStart(result),
    ...aboutBreaks(result),
    ...aboutPolicies(result),
    ...aboutEnd(result),
  ];
}

/** Who signed, and how far. Undefined if the journal is unsigned and no key was given. */
export function signatureSentence({ signature, verdict, last }: CheckResult): string | undefined {
  if (!signature) return undefined;
  const { state, key, head, time = '', from = 1, unsignedVersions = 0 } = signature;
  const [seq, fingerprint] = [head?.seq ?? 0, key?.fingerprint ?? ''];
  switch (state) {
    case 'unsigned':
      return 'It is not signed: no signed checkpoint came with it.';
    case 'invalid':
      return 'Its signed checkpoint is not genuine.';
    case 'not-held':
      return `Its signed checkpoint confirms nothing: these are not the records that were signed.`;
    case 'too-old':
      return `Its signed checkpoint confirms none of these records: it ends at #${seq}, before the start.`;
    case 'unchecked':
      return 'Its signature was not checked: this browser has no Ed25519. Update it, or use another.';
    case 'unconfirmed':
      return `It is signed through #${seq} by an unconfirmed key (${fingerprint}). A key that came with the files proves nothing by itself: give the verifier key that you got from the journal's keeper.`;
    case 'other-key':
      return `It is signed through #${seq} by an unconfirmed key (${fingerprint}), which is not the key that you gave. A studio that restores a journal signs with a new key, and so would a forger.`;
    case 'confirmed':
      if (verdict !== 'whole') return `The key that you gave signed #${seq}, but that confirms only a whole journal.`;
      return [
        `It is signed through #${seq} by the key that you gave (${fingerprint}), at ${time}.`,
        last > seq && `The ${counted(last - seq, 'record')} after that ${last - seq > 1 ? 'are' : 'is'} not signed.`,
        signature.period &&
          signature.period.first === undefined &&
          'Where the period begins is not signed: see that its first record is the one that you expect.',
        from > 1 && `That key took the journal over at #${from}.`,
        unsignedVersions > 0 && `The last ${counted(unsignedVersions, 'line')} of versions came later, unsigned.`,
        signature.rootUnchecked &&
          'The signed root, which receipts rest on, was not confirmed: journal/tree is absent or does not stand for the removed records.',
      ]
        .filter(Boolean)
        .join(' ');
  }
}

/** What a journal has gained and lost since it was checked. Undefined if nothing. */
export function changesSince({ start = 1, head, last }: CheckResult, now: Chain): string | undefined {
  const [added, removed] = [now.head.seq - (head?.seq ?? last), now.start.seq - start];
  const changes = [
    added > 0 && `${counted(added, 'call was', 'calls were')} recorded`,
    removed > 0 && `retention removed ${counted(removed, 'record')}`,
  ].filter(Boolean);
  return changes.length > 0 ? `Since this check, ${changes.join(' and ')}. Check again.` : undefined;
}

function aboutRestart({ started }: CheckResult): string[] {
  if (!started) return [];
  return [`This journal was started anew on ${started.time}, in place of one that ended at #${started.after.seq}.`];
}

function aboutStart(result: CheckResult): string[] {
  const { verdict, start, early, first, last, records, gaps, missing, total, signature } = result;
  const said = verdict === 'broken' && records > 0 ? [`The check read from record ${first} to record ${last}.`] : [];
  if (isPeriod(result)) {
    said.push(
      signature?.period?.first === undefined
        ? `This is a period of a longer journal. Only chain.json says that it begins at #${start ?? first}: compare that with the report.`
        : `This is a period of a longer journal. Its receipt says that it begins at #${signature.period.first}.`,
    );
  } else if (start !== undefined && start > 1) {
    const gone = `${range(1, start - 1)} ${start > 2 ? 'were' : 'was'} removed`;
    const word = startIsSigned(result) ? "the signer's" : "only chain.json's";
    said.push(`${gone}. The check has ${word} word that retention took ${start > 2 ? 'them' : 'it'}.`);
  } else if (start === undefined && first > 1) {
    said.push(
      `Nothing accounts for the ${counted(first - 1, 'record')} before these: no readable chain.json came with them.`,
    );
  }
  if (early > 0) {
    const still = `${counted(early, 'record')} from before the start ${early > 1 ? 'are' : 'is'} still here`;
    said.push(`${still}, as when a removal was cut short. The chain does not vouch for ${early > 1 ? 'them' : 'it'}.`);
  }
  if (gaps > 0)
    said.push("Only the file's name says that a filter left the gaps. Deleted records would look the same.");
  if (start === undefined && missing > 0 && missing === total) {
    said.push('Each record here matches its hash. A filtered download has such gaps too: check the whole journal.');
  }
  return said;
}

/** A record is vouched for by the one after it, so whatever breaks the chain also hides a rewrite before it. */
function aboutBreaks({ verdict, records, findings }: CheckResult): string[] {
  if (records === 0 && findings.some(({ kind }) => kind === 'unreadable')) {
    return ['No record could be read. A journal is UTF-8 text, with LF or CRLF after each record.'];
  }
  const breaks = findings.some(
    ({ kind, seq }) => seq !== undefined && seq > 1 && ['changed', 'missing', 'unreadable'].includes(kind),
  );
  return verdict === 'broken' && breaks ? ['A break in the chain can hide a rewrite of the records before it.'] : [];
}

function aboutPolicies({ records, policies, proved, uncheckedSteps }: CheckResult): string[] {
  if (records === 0) return [];
  if (policies === undefined)
    return ['Policies and certificates were not checked: no policies/ folder came with the lines.'];
  const texts = `${counted(policies, 'policy text')} ${policies === 1 ? 'matches its hash' : 'match their hashes'}`;
  const said = [proved === 0 ? `${texts}.` : `${texts}, and the proofs in ${counted(proved, 'record')} were checked.`];
  if (uncheckedSteps > 0) {
    said.push(
      `${counted(uncheckedSteps, 'step')} of those proofs could not be checked, as happens with a masked value or a total of history.`,
    );
  }
  return said;
}

function aboutEnd(result: CheckResult): string[] {
  const { verdict, start = 1, records, last, head, checkpoint, remembered = [], signature } = result;
  const held = remembered.filter(({ state }) => state === 'held').map(({ seq }) => `#${seq}`);
  const said =
    held.length > 0 ? [`It still holds what the checkpoints that you gave before say of ${held.join(', ')}.`] : [];
  if (checkpoint?.state === 'too-old') {
    said.push(`The checkpoint is too old to check: its record, #${checkpoint.seq}, is from before the start.`);
  } else if (checkpoint?.state === 'past-period') {
    said.push(`Only the whole journal can be held to the checkpoint's record, #${checkpoint.seq}.`);
  } else if (checkpoint?.state === 'not-held') {
    said.push(`The checkpoint is not confirmed: the journal does not hold #${checkpoint.seq} as it was then.`);
  } else if (checkpoint && checkpoint.seq < start) {
    said.push(
      `The checkpoint matches the start: #${checkpoint.seq} is the last record that was removed. It confirms no later one.`,
    );
  } else if (checkpoint) {
    const back = start > 1 ? `back to #${start}` : 'before it';
    const reach = verdict === 'whole' && checkpoint.seq > start ? ` and every record ${back}` : '';
    const later = last > checkpoint.seq ? `, but not the ${formatNumber(last - checkpoint.seq)} after it` : '';
    said.push(`The checkpoint confirms #${checkpoint.seq}${reach}${later}.`);
    if (later === '') return said;
  }
  if (verdict === 'whole' && held.includes(`#${last}`)) return [...said, 'That confirms the end.'];
  if (verdict === 'whole' && signature?.state === 'confirmed' && !result.unconfirmed) {
    return [
      ...said,
      'The signature confirms the end. Whoever controls the signing browser could sign a rewrite too: only a checkpoint kept elsewhere would show that.',
    ];
  }
  if (records === 0 && !head) return [...said, 'No chain.json says whether it ever had any records.'];
  if (head?.held && head.seq < last) {
    const newest = counted(last - head.seq, 'record');
    said.push(`chain.json confirms the end as far as record ${head.seq}; the ${newest} after that came later.`);
  } else if (head?.held || (head && records === 0 && verdict === 'whole')) {
    said.push('The end is confirmed only by the head stored with the journal (chain.json).');
  } else {
    said.push('Nothing confirms the end.');
  }
  if (!checkpoint) said.push('Only a checkpoint kept elsewhere would show a cut-off end or a full rewrite.');
  return said;
}

function range(first: number, last: number): string {
  return first === last ? `#${first}` : `#${first} to #${last}`;
}
