import { counted, formatNumber } from '../../../core/call/wording';
import { MAY_BE_OLD, type Reading } from '../../../journal/import/call';
import type { ImportReport } from '../../../jobs/import-job';

export const OBSERVED =
  'Imported calls were observed, not enforced: they had already happened, and each decision is what the policy would have said.';

const are = (count: number) => (count === 1 ? 'is' : 'are');
const were = (count: number) => (count === 1 ? 'was' : 'were');
const have = (count: number) => (count === 1 ? 'has' : 'have');

const namesOfOld = (files: Reading[]) => files.flatMap(({ name, mayBeOld }) => (mayBeOld ? name : []));

export const someFiles = ([first = '', ...others]: string[]) =>
  others.length > 0 ? `${first} and ${counted(others.length, 'other file')}` : first;

/** For the files that were not read because version 0.1 may have imported them. */
export const oldSentence = (names: string[]) => names.length > 0 && `${someFiles(names)} ${MAY_BE_OLD}`;

/** The first sentences of the result. They begin `Imported …` or `Nothing imported: …`, unless it is a preview. */
export function headline({ found, added, left, files, stopped }: ImportReport, isPreview = false): string {
  const [some, nothing] = isPreview ? ['Would import', 'Nothing to import:'] : ['Imported', 'Nothing imported:'];
  const failure = stopped?.by === 'failure' ? ` ${stopped.message}` : '';
  if (stopped && (added === 0 || isPreview))
    return isPreview ? `The preview stopped.${failure}` : `${nothing}${failure || ' cancelled.'}`;
  if (stopped) {
    const how = failure ? 'failed' : 'was cancelled';
    return `Imported ${counted(added, 'call')} before the import ${how}.${failure} Import again to add the rest.`;
  }

  const read = files.filter(({ cause }) => cause === undefined);
  const source = read.length === 1 ? (read[0]?.name ?? '') : counted(read.length, 'file');
  if (added > 0) {
    const formats = [...new Set(read.flatMap((file) => file.formats))].join(', ');
    const known = found - added;
    const already = known > 0 ? ` ${formatNumber(known)} more ${were(known)} already in the journal.` : '';
    return `${some} ${counted(added, 'call')} from ${source} (${formats}).${already}`;
  }
  const old = oldSentence(namesOfOld(files));
  if (old) return `${nothing} ${old}`;
  if (found > 0) return `${nothing} the ${counted(found, 'call')} in ${source} ${are(found)} already in the journal.`;
  if (left > 0) return `${nothing} no call in ${source} has finished.`;
  const [only] = files;
  if (!only) return `${nothing} the folder holds no .json, .jsonl or .ndjson file.`;
  if (files.length === 1) return `${nothing} ${only.name} ${only.cause ?? ''}`;
  return `${nothing} none of the ${counted(files.length, 'file')} holds a tool call that can be read.`;
}

/** What the new records say. */
export function findings({ agents, effects, masked, unknown, undated }: ImportReport): string {
  const { allow, ask, block } = effects;
  return [
    `The policy would have allowed ${formatNumber(allow)}, asked about ${formatNumber(ask)} and blocked ${formatNumber(block)}.`,
    `The agent’s name is ${agents.map((agent) => `“${agent}”`).join(' or ')}.`,
    masked > 0 && `Secrets were masked in ${formatNumber(masked)}.`,
    unknown > 0 && `The outcome of ${formatNumber(unknown)} is unknown.`,
    undated > 0 && `${formatNumber(undated)} ${have(undated)} no time in the transcript.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const LEAVE = 'choose “Leave unfinished calls for later” under Import options';

export const leftSentence = (left: number) =>
  `${counted(left, 'unfinished call')} ${were(left)} left for later, to be imported once the transcript has the result.`;

function assumedSentence(files: Reading[]): string | false {
  const [first, ...others] = files.flatMap(({ name, assumed }) => (assumed ? { name, ...assumed } : []));
  if (!first) return false;
  const count = others.reduce((sum, each) => sum + each.count, first.count);
  const more = others.length > 0 ? ` and ${counted(others.length, 'other file')}` : '';
  return `${counted(count, 'call')} in ${first.name}${more} ${were(count)} left out as ${count === 1 ? 'a repeat' : 'repeats'} of ${more ? 'files such as ' : ''}${first.file}, by likeness alone: no time or id shows that it is the same run. If it ran again, choose “Equal runs in two files are two runs” under Import options, and import again.`;
}

/** What the journal cannot show by itself, and someone who reads it should know. */
export function cautions(report: ImportReport): string[] {
  const { added, guarded, answeredSince, unfinished, left, uncaptured, errorLike, twins, files } = report;
  return [
    added > 0 && oldSentence(namesOfOld(files)),
    guarded > 0 && `${counted(guarded, 'call')} ${were(guarded)} guarded live, and ${have(guarded)} no second record.`,
    answeredSince > 0 &&
      `${counted(answeredSince, 'call')} that ${were(answeredSince)} imported as unknown now ${have(answeredSince)} an answer in the transcript. A record is never changed, so the journal still says unknown. To avoid that, ${LEAVE}.`,
    unfinished > 0 &&
      `${counted(unfinished, 'call')} at the end of a run ${have(unfinished)} no result, and will stay unknown even if one comes. If the agent is still at work, ${LEAVE}.`,
    left > 0 && `${leftSentence(left)} By default a call waits for its result for an hour.`,
    uncaptured > 0 &&
      `The arguments of ${counted(uncaptured, 'call')} were not captured, so a rule on them cannot be told.`,
    errorLike > 0 &&
      `${counted(errorLike, 'answer')} beginning with “Error” ${are(errorLike)} taken as ok, since the transcript marks no failure. Import options takes a pattern for errors.`,
    twins > 0 &&
      `${counted(twins, 'call')} ${are(twins)} just like another, in an equal run or after other words of the user’s. It cannot be told whether they are one, so both are kept, and the new one has the label “repeat: possible”.`,
    assumedSentence(files),
  ].filter((sentence) => sentence !== false);
}

/** One line for each file that gave nothing and each bad line, and how many there are in all. */
export function problemLines(files: Reading[], withCauses: boolean): { lines: string[]; count: number } {
  const lines: string[] = [];
  let count = 0;
  for (const { name, cause, problems, problemCount, mayBeOld } of files) {
    if (withCauses && cause !== undefined && !mayBeOld) {
      lines.push(`${name} ${cause}`);
      count++;
    }
    lines.push(...problems.map(({ place, message }) => `${name}${place ? `, ${place}` : ''}: ${message}`));
    count += problemCount;
  }
  return { lines, count };
}
