import type { Action } from '../../core/call/action';
import type { Json, JsonObject } from '../../core/call/json';
import { MASK } from '../../core/call/masked';
import { ensure } from '../../core/policy/once';
import { sumOf } from '../sum';
import { ArgumentProfile } from './argument-profile';
import { countCommands, staysInProject, type ToolKind } from './coding-tools';
import { soundsLikeRead } from './names';
import { OriginCounts, type SeenOrigins } from './origin-rules';
import type { Lookup } from './recent-runs';

const MOST_OPERATIONS = 200;
const MOST_LOOKUPS = 20;
const MOST_HOSTS = 8;
const LONGEST_NAME = 200;

export class OperationEvidence {
  kind: 'read' | 'write' | ToolKind;
  /** Those that succeeded. All that follows, but for `questions`, is from these alone. */
  calls = 0;
  /** How many of all its calls a draft would ask about, at most. A call is asked about before it fails. */
  questions = 0;
  readonly arguments = new ArgumentProfile();
  /** How many calls followed each read of the thing that their argument `own` names. */
  readonly lookups = new Map<string, Lookup & { own: string; calls: number }>();
  readonly origins = new OriginCounts();
  /** For a read with a `url`: its hosts. Empty once there were too many. */
  hosts?: Set<string>;
  /** For a file tool that writes: the calls that stayed inside their working directory. */
  inProject = 0;

  constructor(readonly name: string) {
    this.kind = soundsLikeRead(name) ? 'read' : 'write';
  }
}

export const callsOf = (operations: OperationEvidence[]) => sumOf(operations, ({ calls }) => calls);

/** A call that succeeded. */
export interface Success {
  action: Action;
  args: JsonObject;
  tool?: ToolKind;
  /** The reads earlier in its run that named the same thing as its argument `own`. */
  lookups: (Lookup & { own: string })[];
  origins?: SeenOrigins;
}

/** A policy reads a star in a name as a wildcard. */
export const canBeNamed = (name: string) =>
  name !== '' && name.length <= LONGEST_NAME && !name.includes('*') && !name.includes(MASK);

/** What one agent did, or all of them together. */
export class Work {
  readonly operations = new Map<string, OperationEvidence>();
  /** In how many shell calls each command ran. */
  readonly commands = new Map<string, number>();

  /** It leaves out an operation that is one too many, or that a policy cannot name. */
  add({ action, args, tool, lookups, origins }: Success): void {
    const name = action.operation;
    if (!this.operations.has(name) && (this.operations.size === MOST_OPERATIONS || !canBeNamed(name))) return;
    const operation = ensure(this.operations, name, () => new OperationEvidence(name));
    // A search with no path does not show that it is a file tool, and a later call may.
    if (tool) operation.kind = tool;
    operation.calls++;
    if (tool === 'file-writer' && staysInProject(action)) operation.inProject++;
    if (tool === 'shell') countCommands(this.commands, action);
    if (operation.kind === 'read') addHost(operation, args.url);
    if (operation.kind !== 'write') return;

    operation.arguments.add(args);
    if (origins) operation.origins.add(origins);
    for (const lookup of lookups) {
      const key = JSON.stringify([lookup.operation, lookup.argument, lookup.own]);
      if (operation.lookups.has(key) || operation.lookups.size < MOST_LOOKUPS)
        ensure(operation.lookups, key, () => ({ ...lookup, calls: 0 })).calls++;
    }
  }
}

/** A read of any address can carry data out in that address. */
function addHost(operation: OperationEvidence, url: Json | undefined): void {
  if (url === undefined || operation.hosts?.size === 0) return;
  const host = typeof url === 'string' && URL.canParse(url) ? new URL(url).hostname : '';
  const hosts = (operation.hosts ??= new Set()).add(host);
  if (host === '' || hosts.size > MOST_HOSTS) hosts.clear();
}
