// Calls that were guarded as they happened. They have a record already, so their transcript adds none.
import type { Draft } from '../../../core/journal/record';
import { ensure } from '../../../core/policy/once';
import { isRandom } from '../call';
import { answersAgree, argumentsAgree, type Content, contentOf, type Candidate } from './content';

interface Guarded {
  run?: string;
  operation: string;
  /** With the arguments that were asked for, and with an approver's. */
  contents: Content[];
}

export const liveIdOf = ({ call }: Candidate) => (call.liveId === '' ? undefined : (call.liveId ?? call.id));

export class GuardedCalls {
  /** By the agent's id for the call or, for an agent whose hooks are given none, by run and operation. */
  private readonly unclaimed = new Map<string, Set<Guarded>>();

  add(record: Draft): void {
    const { action, person, masked } = record;
    const { run, operation, labels, via } = action;
    if (via === undefined) return;
    const contents = [contentOf(record)];
    if (person?.arguments !== undefined) {
      const moved = masked?.map((path) => path.replace('/person/arguments', '/action/arguments'));
      contents.push(contentOf({ ...record, action: { ...action, arguments: person.arguments }, masked: moved }));
    }
    const key = JSON.stringify(labels?.call ?? [run, operation]);
    ensure(this.unclaimed, key, () => new Set<Guarded>()).add({ run, operation, contents });
  }

  /** Whether a record is of this call. Each record is claimed once, the earliest first. */
  claim(candidate: Candidate): boolean {
    if (this.unclaimed.size === 0) return false;
    const { run, operation, format } = candidate.call;
    const id = liveIdOf(candidate);
    const inRun = (each: Guarded) => run.id !== undefined && [run.id, run.parent ?? run.id].includes(each.run ?? '');
    // Behind `okay-guard mcp`, a tool that the transcript calls `mcp__notes__get_total` is recorded as `get.total`.
    const isTool = (name: string) =>
      name === operation || (operation.startsWith('mcp__') && operation.endsWith(`__${name.replace(/[^\w-]/g, '_')}`));
    const asksSame = (each: Guarded) =>
      isTool(each.operation) && each.contents.some((content) => argumentsAgree(content, candidate));
    const answersSame = (each: Guarded) => each.contents.some((content) => answersAgree(content, candidate));
    return (
      this.take(id, (each) => asksSame(each) && (inRun(each) || isRandom(id) || answersSame(each))) ||
      // A hook may be told a call in other terms: Codex's `exec_command` with `cmd` is `Bash` with `command`.
      this.take(
        id,
        (each) =>
          (inRun(each) && format === 'codex') ||
          (isRandom(id) && (inRun(each) || each.operation !== operation) && format === 'claude-code'),
      ) ||
      (run.id !== undefined && this.take([run.id, operation], asksSame))
    );
  }

  private take(key: string | string[] | undefined, wanted: (each: Guarded) => boolean): boolean {
    const records = key === undefined ? undefined : this.unclaimed.get(JSON.stringify(key));
    for (const each of records ?? []) if (wanted(each)) return records?.delete(each) === true;
    return false;
  }
}
