import { isObject, type Json, type JsonObject } from '../../core/call/json';
import type { Service } from '../../core/guard/service';
import type { Tool } from './dialect';
import { objectSchema } from './schema';

/** A tool, and the operation that it stands for. */
export interface OfferedTool extends Tool {
  service: string;
  operation: string;
  /** The real name of each argument that is offered under another. */
  realNames?: Map<string, string>;
}

const LONGEST_NAME = 64;

/**
 * Every operation as a tool that every API accept. It keeps its own name where it can, so that the model, the policy
 * and the journal use one word. A name that two services share becomes `service__name` in both.
 */
export function offerTools(services: Pick<Service, 'name' | 'operations'>[]): OfferedTool[] {
  const all = services.flatMap(({ name: service, operations }) => operations.map((each) => ({ service, ...each })));
  const owners = new Map<string, number>();
  for (const { name } of all) owners.set(name, (owners.get(name) ?? 0) + 1);
  const keeps = (name: string) => owners.get(name) === 1 && name === acceptable(name);
  const taken = new Set([...owners.keys()].filter(keeps));

  return all.map(({ service, name: operation, description = '', schema = {} }) => {
    const wanted = acceptable(owners.get(operation) === 1 ? operation : `${service}__${operation}`);
    const name = keeps(operation) ? operation : freeName(wanted, taken);
    taken.add(name);
    const offered = objectSchema(schema);
    const fullText = [description, offered.alternatives, `(Service: ${service}.)`].filter(Boolean).join(' ');
    return { name, service, operation, description: fullText, schema: offered.schema };
  });
}

function acceptable(name: string): string {
  return name.replace(/[^\w-]/gu, '_').slice(0, LONGEST_NAME) || '_';
}

function freeName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted.slice(0, LONGEST_NAME - `_${n}`.length)}_${n}`;
  return name;
}

/** The tool with an acceptable name for each argument such as `$top`. */
export function withPlainArgumentNames(tool: OfferedTool): OfferedTool {
  const { properties, required } = tool.schema;
  if (!isObject(properties)) return tool;
  const taken = new Set(Object.keys(properties));
  const offered = new Map<string, string>();
  for (const real of Object.keys(properties).filter((name) => !/^[\w.-]{1,64}$/.test(name))) {
    const plain = freeName(acceptable(real), taken);
    taken.add(plain);
    offered.set(real, plain);
  }
  const schema: JsonObject = { ...tool.schema, properties: renamed(properties, offered) };
  if (Array.isArray(required)) schema.required = required.map((name) => offered.get(name as string) ?? name);
  return { ...tool, schema, realNames: new Map([...offered].map(([real, plain]) => [plain, real])) };
}

/** A call's arguments under the names that the policy and the service know. */
export function realArguments(tool: OfferedTool | undefined, args: Json): Json {
  return tool?.realNames && isObject(args) ? renamed(args, tool.realNames) : args;
}

function renamed(object: JsonObject, names: Map<string, string>): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [names.get(key) ?? key, value]));
}
