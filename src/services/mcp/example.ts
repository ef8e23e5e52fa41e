import { isObject, type Json, type JsonObject } from '../../call/json';

const BLANKS = new Map<Json | undefined, Json>([
  ['string', ''],
  ['number', 0],
  ['integer', 0],
  ['boolean', false],
  ['array', []],
]);

/** The arguments that a JSON Schema requires, each with a value of its type for the user to replace. */
export function exampleOf({ properties, required }: JsonObject): JsonObject {
  if (!isObject(properties) || !Array.isArray(required)) return {};
  const needed = Object.entries(properties).filter(([name]) => required.includes(name));
  return Object.fromEntries(needed.map(([name, schema]) => [name, isObject(schema) ? valueOf(schema) : null]));
}

function valueOf(schema: JsonObject): Json {
  const blank = schema.type === 'object' ? exampleOf(schema) : BLANKS.get(firstOf(schema.type) ?? schema.type);
  return schema.const ?? schema.default ?? firstOf(schema.examples) ?? firstOf(schema.enum) ?? blank ?? null;
}

function firstOf(list: Json | undefined): Json | undefined {
  return Array.isArray(list) ? list[0] : undefined;
}
