import { counted } from '../../core/call/wording';
import { FORMAT } from '../../core/journal/record';
import type { Origin } from '../../core/journal/source';
import { NOT_UTF8 } from '../../core/text/decode';
import type { Fault, Numbers, RowsFault } from './faults';
import type { Finding, FindingKind } from './result';
import { at, RowFlag, type Rows } from './rows';

export interface BadPolicy {
  hash: string;
  /** How many records name it. */
  count: number;
  problem: keyof typeof POLICY_PROBLEMS;
}

export interface Context {
  rows: Rows;
  partner: Uint32Array;
  badPolicies: ReadonlyMap<number, BadPolicy>;
  whyWrong: ReadonlyMap<number, string>;
  /** The row's own file and line. */
  locate: (row: number) => Origin & { line: number };
}

const CHANGED = {
  edited: 'does not match its hash.',
  'repeated-key': 'repeats a key, so two readers could read it differently.',
  renumbered: 'was given another number and hashed anew.',
  rehashed: 'was hashed anew: the next record no longer links to it.',
  relinked: 'was hashed anew: it links to neither the record before it nor the one after.',
  'off-start': "does not follow from the chain's start: one of the two was rewritten.",
  'off-head': "is not the record that the chain's head names: it was hashed anew, alone or with those before it.",
};

const UNREADABLE = {
  'not-record': 'is torn or is not a record.',
  indented: 'is indented JSON, where each record must be one line (jq -c writes it so).',
  'too-long': 'is over the limit of 16 MB a line, or holds more values than any record can.',
  'not-utf8': NOT_UTF8,
};

const POLICY_PROBLEMS = { absent: 'is absent', altered: 'does not match its hash', 'not-utf8': 'is not UTF-8 text' };

export function describe(fault: Fault, context: Context): Finding {
  const { numbers } = fault;
  const named = numbers && { seq: numbers.first, ...(numbers.last > numbers.first && { last: numbers.last }) };
  if (fault.kind === 'missing') return { ...named, ...describeMissing(fault, context) };

  const [kind, text] = sentence(fault, context);
  const row = at(fault.rows, 0);
  const policy = fault.kind === 'policy' && { policy: context.badPolicies.get(row)?.hash };
  const { file, line } = context.locate(row);
  if (file === undefined) return { kind, ...named, ...policy, text, place: '' };

  const end = context.locate(at(fault.rows, fault.rows.length - 1));
  let place = end.file === file && end.line > line ? `${file}, lines ${line} to ${end.line}` : `${file}, line ${line}`;
  if (fault.kind === 'swapped' || fault.kind === 'repeated' || fault.kind === 'forked') {
    const other = context.locate(at(context.partner, row));
    place += `; the other is at ${other.file === file ? '' : `${other.file ?? ''}, `}line ${other.line}`;
  }
  return { kind, ...named, ...policy, file, line, text, place };
}

/** Missing records are placed at the line that comes where they should, or else after the last line. */
function describeMissing({ numbers, rowBefore, rowAfter }: Fault & { kind: 'missing' }, { locate }: Context): Finding {
  const count = numbers.last - numbers.first + 1;
  const where = rowAfter === undefined ? ' from the end' : rowBefore === undefined ? ' from the start' : '';
  const text = `${recordsAre(numbers)} missing${where}${count > 1 ? ` (${counted(count, 'record')})` : ''}.`;
  const row = rowAfter ?? rowBefore;
  const origin = row === undefined ? undefined : locate(row);
  if (origin?.file === undefined) return { kind: 'missing', text, place: '' };
  const { file, line } = origin;
  const place = `${rowAfter === undefined ? 'after' : 'before'} ${file}, line ${line}`;
  return { kind: 'missing', file, line, text, place };
}

/** `decided` names its records, or says that there are none. */
export function policySentence({ hash, problem }: BadPolicy, decided: string): string {
  const remedy = problem === 'not-utf8' ? ' Save it as UTF-8 and try again.' : '';
  return `The policy text that decided ${decided} ${POLICY_PROBLEMS[problem]} (policies/${hash.slice(0, 64)}.policy).${remedy}`;
}

function sentence({ kind, numbers, rows: blamed }: RowsFault, context: Context): [FindingKind, string] {
  const { rows, partner, badPolicies, whyWrong } = context;
  const row = at(blamed, 0);
  const after = rows.seq(row) === 0 ? 'at the start' : `after #${rows.seq(row)}`;
  const named = numbers ? records(numbers) : `A record ${after}`;
  const are = numbers ? recordsAre(numbers) : 'A line is';
  const reason = whyWrong.get(row);
  const why = reason === undefined ? '' : ` ${reason}`;

  switch (kind) {
    case 'policy': {
      const policy = badPolicies.get(row);
      if (!policy) throw new RangeError(`Row ${row} has no bad policy.`);
      const others = policy.count > 1 ? ` and ${counted(policy.count - 1, 'other record')}` : '';
      return ['policy', policySentence(policy, named + others)];
    }
    case 'certificate':
      return ['certificate', `${named} does not follow from its policy and call.${why}`];
    case 'moved':
      return ['moved', `${are} out of order.`];
    case 'swapped':
      return ['moved', `${named} and #${rows.seq(at(partner, row))} have changed places.`];
    case 'repeated':
      return ['repeated', `${are} there more than once.`];
    case 'forked':
      return [
        'forked',
        `Different records share the ${numbers?.first === numbers?.last ? 'number' : 'numbers'} ${named}.`,
      ];
    case 'newer':
      return ['unreadable', `${are} in a format newer than ${FORMAT}.`];
    case 'not-record':
    case 'indented':
    case 'too-long':
    case 'not-utf8':
      return ['unreadable', `The text ${numbers ? `where ${named} should be` : after} ${UNREADABLE[kind]}`];
    case 'edited':
    case 'repeated-key':
    case 'renumbered':
    case 'rehashed':
    case 'relinked':
    case 'off-start':
    case 'off-head': {
      const certificate = rows.has(row, RowFlag.wrongProof) ? ` Its certificate fails too.${why}` : '';
      return ['changed', `${named} ${CHANGED[kind]}${certificate}`];
    }
  }
}

/** Why a journal with these records does not hold record `seq` as the checkpoint that is called `name` has it. */
export function notHeldSentence(seq: number, { first, last }: Numbers, name = "the checkpoint's record"): string {
  if (seq > last) {
    return `The journal does not hold ${name}, #${seq}. This may just be an older copy, from before that record; if not, it was cut short, or this is another journal.`;
  }
  const place = seq < first ? `#${seq}, the last record that was removed,` : `#${seq}`;
  return `${place} is not ${name}: the journal was rewritten at or before it, or this is another journal.`;
}

/** `origin` is that of the record that has the checkpoint's number, if one has. */
export function checkpointFinding(
  seq: number,
  extent: Numbers,
  origin: ReturnType<Context['locate']> | undefined,
): Finding {
  const text = notHeldSentence(seq, extent);
  if (origin?.file === undefined) return { kind: 'checkpoint', seq, text, place: '' };
  const { file, line } = origin;
  return { kind: 'checkpoint', seq, file, line, text, place: `${file}, line ${line}` };
}

function records({ first, last }: Numbers): string {
  return last > first ? `#${first} to #${last}` : `#${first}`;
}

function recordsAre(numbers: Numbers): string {
  return `${records(numbers)} ${numbers.last > numbers.first ? 'are' : 'is'}`;
}
