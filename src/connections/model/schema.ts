// A tool's JSON Schema in the form that the models' APIs accept.
import { isObject, type Json, type JsonObject, listOf } from '../../core/call/json';
import { jsonText } from '../../core/journal/canonical';

/** A schema that refers to itself is followed this far. */
const DEEPEST = 5;

interface Shape {
  properties: JsonObject;
  required: string[];
}

/**
 * One schema with alternatives at its top, or without `properties`, makes an API refuse the whole request. So the
 * alternatives' properties are offered side by side, each with every form that it can take, and `alternatives` is a
 * sentence that says which go together. The service still checks what it gets.
 */
export function objectSchema(given: JsonObject): { schema: JsonObject; alternatives: string } {
  const { $schema, $ref, anyOf, oneOf, allOf, not, ...rest } = given;
  const { properties, required } = shapeOf(given, given, 0);
  const branches = listOf(oneOf ?? anyOf).map((branch) => shapeOf(branch, given, 1));
  return {
    schema: { ...rest, type: 'object', properties, ...(required.length > 0 && { required }) },
    alternatives: branches.length > 1 ? `Give one of these sets of arguments: ${branches.map(listed).join('; ')}.` : '',
  };
}

function shapeOf(schema: Json | undefined, root: JsonObject, depth: number): Shape {
  if (!isObject(schema) || depth > DEEPEST) return { properties: {}, required: [] };
  const shapesOf = (list: Json | undefined) => listOf(list).map((part) => shapeOf(part, root, depth + 1));
  const own = {
    properties: isObject(schema.properties) ? schema.properties : {},
    required: listOf(schema.required).filter((name) => typeof name === 'string'),
  };
  const referred = shapeOf(target(schema.$ref, root), root, depth + 1);
  const parts = [
    own,
    referred,
    ...shapesOf(schema.allOf),
    either(shapesOf(schema.oneOf)),
    either(shapesOf(schema.anyOf)),
  ];
  return { properties: joined(parts, 'allOf'), required: [...new Set(parts.flatMap(({ required }) => required))] };
}

function either(branches: Shape[]): Shape {
  const always = (name: string) => branches.every(({ required }) => required.includes(name));
  return { properties: joined(branches, 'anyOf'), required: branches[0]?.required.filter(always) ?? [] };
}

function joined(shapes: Shape[], keyword: 'allOf' | 'anyOf'): JsonObject {
  const forms = new Map<string, Map<string, Json>>();
  for (const [name, form] of shapes.flatMap(({ properties }) => Object.entries(properties))) {
    forms.set(name, (forms.get(name) ?? new Map<string, Json>()).set(jsonText(form), form));
  }
  return Object.fromEntries(
    [...forms].map(([name, distinct]) => {
      const all = [...distinct.values()];
      return [name, all.length === 1 ? (all[0] ?? {}) : { [keyword]: all }];
    }),
  );
}

function target(reference: Json | undefined, root: JsonObject): Json | undefined {
  if (typeof reference !== 'string' || !reference.startsWith('#/')) return undefined;
  const steps = reference.slice(2).split('/');
  return steps.reduce<Json | undefined>((at, step) => (isObject(at) ? at[step] : undefined), root);
}

function listed({ properties, required }: Shape): string {
  const names = [...new Set([...Object.keys(properties), ...required])].map((name) => {
    const property = properties[name];
    const fixed = isObject(property) && property.const !== undefined ? ` = ${JSON.stringify(property.const)}` : '';
    return `${name}${fixed}${required.includes(name) ? '' : ' (optional)'}`;
  });
  return names.join(', ') || 'none';
}
