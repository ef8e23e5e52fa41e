// What a journal shows of its agents' work. Its size is bounded, however long the journal is.
import { jsonIn } from '../../core/call/intake';
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { MASK } from '../../core/call/masked';
import { type JournalRecord, lastAction } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { isErrorAnswer } from '../error-answers';
import { onlyReads, toolKindOf } from './coding-tools';
import { isEmailAddress, isIdentifier, isPersonalName } from './names';
import { RecentOrigins } from './origin-rules';
import { PersonalData } from './personal-data';
import { RecentRuns } from './recent-runs';
import { canBeNamed, type Success, Work } from './work';

/** More sections would not be read. Many agents are mostly one, imported from many files. */
const MOST_AGENTS = 5;

/** The arguments that name a thing, each with its value as JSON. */
function identifiersIn(args: JsonObject): [argument: string, value: string][] {
  const isPlain = (value: Json) =>
    typeof value === 'number' || (typeof value === 'string' && value.length <= 80 && !value.includes(MASK));
  return Object.entries(args)
    .filter(([name, value]) => isIdentifier(name) && !isPersonalName(name) && isPlain(value) && !isEmailAddress(value))
    .map(([name, value]) => [name, JSON.stringify(value)]);
}

export class Evidence {
  readonly together = new Work();
  /** Absent once there were too many agents, or one that a policy cannot name. */
  byAgent?: Map<string, Work> = new Map();
  readonly personal = new PersonalData();
  readonly runs = new RecentRuns();
  private readonly origins = new RecentOrigins();
  /** `failed` also has those that were not sent, or whose end is not known. `unnamed` are of operations that were left out. */
  readonly calls = { learned: 0, failed: 0, unnamed: 0, withoutRun: 0 };

  /** In the journal's order. */
  add(record: JournalRecord): void {
    const { value: action } = lastAction(record);
    const run = action.run === undefined ? undefined : JSON.stringify([action.agent, action.run]);
    if (run === undefined) this.calls.withoutRun++;
    else this.runs.enter(run);

    const { arguments: args } = action;
    const tool = toolKindOf(action);
    const mayWrite = !tool && this.together.operations.get(action.operation)?.kind !== 'read';
    const origins = run === undefined ? undefined : this.origins.add(run, record, mayWrite);
    if (record.outcome.status !== 'ok' || isErrorAnswer(record.outcome) || !isObject(args)) this.calls.failed++;
    else {
      this.learn({ action, args, tool, origins, lookups: [] }, run);
      if (!tool) for (const value of [args, jsonIn(record.outcome.answer ?? null)]) this.personal.add(value);
    }
    const operation = this.together.operations.get(action.operation);
    if (operation && (tool ? !onlyReads(action, tool) : operation.kind === 'write')) operation.questions++;
  }

  private learn(call: Success, run?: string): void {
    const { agent, operation } = call.action;
    const named = run === undefined ? [] : identifiersIn(call.args);
    for (const [own, value] of named)
      for (const lookup of this.runs.lookupsOf(value)) call.lookups.push({ ...lookup, own });
    this.together.add(call);
    const kind = this.together.operations.get(operation)?.kind;
    this.calls[kind ? 'learned' : 'unnamed']++;
    if (!kind) return;
    if (kind === 'read') for (const [argument, value] of named) this.runs.add(value, { operation, argument });

    if (this.byAgent?.has(agent) === false && (this.byAgent.size === MOST_AGENTS || !canBeNamed(agent)))
      this.byAgent = undefined;
    if (this.byAgent) ensure(this.byAgent, agent, () => new Work()).add(call);
  }
}
