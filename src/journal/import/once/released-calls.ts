// Calls that release 0.1 imported. Their ids were made another way, which only the frozen readers can repeat.
import type { Draft } from '../../../core/journal/record';
import { answersAgree, argumentsAgree, type Content, contentOf, type Told } from './content';
import { answerDigest, takenDigest } from './digest';

export interface Released extends Content {
  run?: string;
  storedUnknown: boolean;
  claimed?: true;
}

export class ReleasedCalls {
  private readonly records = new Map<string, Released>();
  /** The ids of the records that a call may have: by its content, by its own id, and by its run, operation and time. */
  private readonly ids = new Map<number | string, Set<string>>();

  add(record: Draft): void {
    const { run, operation, time } = record.action;
    const { status, answer } = record.outcome;
    const content = answer === undefined ? { ...contentOf(record), answer: undefined } : contentOf(record);
    this.records.set(record.id, { run, storedUnknown: status === 'unknown', ...content });
    if (time !== undefined) this.file(JSON.stringify([run, operation, Date.parse(time)]), record.id);
  }

  /** Notes which calls of a file are `inJournal` under the ids that release 0.1 gave them. */
  async scan(file: Blob, inJournal: (id: string) => boolean): Promise<void> {
    const { releasedCalls } = await import('../frozen/release-ids');
    for await (const calls of releasedCalls(file)) {
      for (const { id, callId, operation, arguments: args } of calls.filter(({ id }) => inJournal(id))) {
        this.file(takenDigest(operation, args), id);
        // It recorded `{}` for arguments that it did not find, and did not know the names of some tools.
        if (callId !== undefined && Object.keys(args).length === 0) this.file(JSON.stringify([operation, callId]), id);
        if (operation === 'hosted_tool') this.file(JSON.stringify([operation, callId]), id);
      }
    }
  }

  /** The ids of the records that must have been added before `claim`. Each list is given once. */
  *needed(told: Told, given: Set<Set<string>>): Generator<string> {
    for (const ids of this.byFile(told)) {
      if (!given.has(ids)) yield* ids;
      given.add(ids);
    }
  }

  /** The record of this call, if it has one. Each is claimed once. A call with another answer was dropped by mistake. */
  claim(told: Told): Released | undefined {
    if (this.ids.size === 0) return undefined;
    const { run, operation, time, soFar, anyAnswer } = told.call;
    const agrees = (record: Released) =>
      anyAnswer === true ||
      answersAgree(record, told) ||
      (soFar !== undefined &&
        answersAgree(record, { ...told, answer: answerDigest(soFar.answer), call: { ...told.call, result: soFar } }));
    const timed = this.ids.get(JSON.stringify([run.id, operation, time]));
    for (const ids of [...this.byFile(told), timed]) {
      for (const id of ids ?? []) {
        const record = this.records.get(id);
        if (!record || record.claimed) ids?.delete(id);
        else if (agrees(record) && (ids !== timed || argumentsAgree(record, told)))
          return Object.assign(record, { claimed: true });
      }
    }
    return undefined;
  }

  private byFile({ args, call: { id, operation, anyAnswer, format } }: Told): Set<string>[] {
    if (this.ids.size === 0) return [];
    const byId = anyAnswer ? [operation, id] : format === 'openai-agents' ? ['hosted_tool', id] : undefined;
    return [args, JSON.stringify(byId)].flatMap((key) => (key === undefined ? [] : (this.ids.get(key) ?? [])));
  }

  private file(key: number | string, id: string): void {
    this.ids.set(key, (this.ids.get(key) ?? new Set<string>()).add(id));
  }
}
