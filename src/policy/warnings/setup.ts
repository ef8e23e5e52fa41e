import { isObject, type Json } from '../../core/call/json';
import { ANY_INDEX, type Path } from '../../core/call/path';
import type { Operation } from '../../core/guard/service';
import { ensure } from '../../core/policy/once';
import { covers } from '../../core/policy/operations';
import type { Named } from '../../core/policy/policy';
import type { SeenJournal, SeenOperation } from './seen-arguments';

/** How far back the journal reaches. */
export interface Kept {
  /** The days that retention keeps. Absent while it is off. */
  days?: number;
  /** How many whole days are left, if retention has removed some. */
  daysLeft?: number;
}

/** What a policy is held against. */
export interface Setup extends SeenJournal {
  /** The names that have an address. Absent where the settings are not at hand. */
  webhooks?: string[];
  services?: { name: string; operations: Operation[] }[];
  kept?: Kept;
}

/** What is known of an operation, from the journal and from the services that offer it. */
export interface KnownOperation {
  name: string;
  description?: string;
  services: string[];
  recorded?: SeenOperation;
  /** What its schema names, by `pathKey`. */
  offered: Map<string, { path: Path; required: boolean }>;
}

const DEEPEST_SCHEMA = 6;

/** As `SeenOperation.paths` is keyed: every index is the same. */
export const pathKey = (path: Path) =>
  JSON.stringify(path.map((step) => (typeof step === 'number' ? ANY_INDEX : step)));

function addSchema(offered: KnownOperation['offered'], schema: Json | undefined, path: Path, required: boolean): void {
  if (path.length > 0) offered.set(pathKey(path), { path, required });
  if (!isObject(schema) || path.length >= DEEPEST_SCHEMA) return;
  const needed = Array.isArray(schema.required) ? schema.required : [];
  for (const [name, member] of Object.entries(isObject(schema.properties) ? schema.properties : {}))
    addSchema(offered, member, [...path, name], required && needed.includes(name));
  if (path.length > 0 && (schema.items !== undefined || schema.type === 'array'))
    addSchema(offered, schema.items, [...path, ANY_INDEX], required);
}

export const patternFor = (name: string): Named[] => [{ name, from: 0, to: 0 }];

/** The operations that services offer or the journal has. */
export class KnownOperations {
  readonly byName = new Map<string, KnownOperation>();
  private readonly byPatterns = new Map<string, KnownOperation[]>();

  constructor({ recorded, services = [] }: Pick<Setup, 'recorded' | 'services'>) {
    const named = (name: string) =>
      ensure(this.byName, name, (): KnownOperation => ({ name, services: [], offered: new Map() }));
    for (const service of services) {
      for (const { name, schema, description } of service.operations) {
        const known = named(name);
        known.services.push(service.name);
        known.description ??= description;
        addSchema(known.offered, schema, [], true);
      }
    }
    for (const [name, seen] of recorded) named(name).recorded = seen;
  }

  coveredBy(patterns: Named[]): KnownOperation[] {
    return ensure(this.byPatterns, JSON.stringify(patterns.map(({ name }) => name)), () =>
      [...this.byName.values()].filter(({ name }) => covers(patterns, name)),
    );
  }

  recordedOf(patterns: Named[]): SeenOperation[] {
    return this.coveredBy(patterns).flatMap(({ recorded }) => recorded ?? []);
  }
}

/** Every path that is offered or recorded. One may come twice. */
export function pathsOf({ offered, recorded }: KnownOperation): Path[] {
  return [...offered.values(), ...(recorded?.paths.values() ?? [])].map(({ path }) => path);
}
