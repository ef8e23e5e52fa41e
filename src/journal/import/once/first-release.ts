// Version 0.1 made its records' ids in a way that cannot be repeated, so its calls can only be suspected by likeness.
import type { Draft } from '../../../core/journal/record';
import { ensure } from '../../../core/policy/once';
import { answersAgree, argumentsAgree, type Candidate, type Content, contentOf, fits } from './content';

interface OldRecord extends Content {
  run?: string;
  time?: number;
  imported: Draft['imported'];
}

/** What it called a run whose transcript gave no name. */
const MADE_UP_NAME = /^[\da-f]{24}-\d+$/;

export class FirstReleaseCalls {
  /** By operation, then by the digest of the arguments if the record has all of them. */
  private readonly records = new Map<string, Map<number | undefined, OldRecord[]>>();

  add(record: Draft): void {
    const { operation, run = '', time, arguments: args } = record.action;
    const content = contentOf(record);
    // It recorded `{}` for arguments that it did not find, and did not find every answer.
    if (Object.keys(args).length === 0) content.args = undefined;
    if (record.outcome.answer === undefined) content.answer = undefined;
    const byArguments = ensure(this.records, operation, () => new Map<number | undefined, OldRecord[]>());
    ensure(byArguments, content.args, (): OldRecord[] => []).push({
      ...content,
      run: MADE_UP_NAME.test(run) ? undefined : run,
      time: time === undefined ? undefined : Date.parse(time),
      imported: record.imported,
    });
  }

  /** Whether a record has this call's operation and arguments, and nothing else in it shows it to be another. */
  mayHold(candidate: Candidate): boolean {
    const { operation, time, run, format, soFar, anyAnswer } = candidate.call;
    const byArguments = this.records.get(operation);
    const agrees = (record: OldRecord) => {
      if (!argumentsAgree(record, candidate)) return false;
      if (record.time !== undefined && time !== undefined) return record.time === time;
      if (record.run !== undefined && run.id !== undefined) return record.run === run.id;
      if (time !== undefined && record.imported?.format !== format) return false;
      if (!soFar && !anyAnswer && !answersAgree(record, candidate)) return false;
      const showsArguments = (record.args ?? record.maskedArgs) !== undefined;
      const needsNone = Object.keys(candidate.arguments).length === 0;
      return showsArguments || needsNone || fits(record.imported?.file ?? '', run.transcript.reading.name);
    };
    return [candidate.args, undefined].some((args) => byArguments?.get(args)?.some(agrees));
  }
}
