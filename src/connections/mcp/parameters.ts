// A tool of the stateless protocol may want arguments repeated in headers. The client leaves that out in a browser.
import { digitsOf } from '../../core/call/exact-json';
import { isObject, type Json } from '../../core/call/json';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN = /^(?!=\?base64\?)[!-~](?:[ -~]*[!-~])?$/;

function encoded(text: string): string {
  if (PLAIN.test(text)) return text;
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return `=?base64?${btoa(bytes.join(''))}?=`;
}

/** A header for each value whose property is marked `x-mcp-header`, at any depth of objects. */
export function parameterHeaders(schema: Json | undefined, value: Json): [string, string][] {
  if (!isObject(schema)) return [];
  const { properties, 'x-mcp-header': name } = schema;
  if (isObject(value) && isObject(properties))
    return Object.entries(value).flatMap(([key, member]) => parameterHeaders(properties[key], member));
  if (typeof value === 'object' || typeof name !== 'string' || !HEADER_NAME.test(name)) return [];
  return [[`Mcp-Param-${name}`, encoded(digitsOf(value) ?? String(value))]];
}

/** Whether a schema asks for a header that cannot be sent, or for one header twice. */
export function headerProblem(schema: Json): boolean {
  const names = headerNames(schema).map((name) => (typeof name === 'string' ? name.toLowerCase() : ''));
  return new Set(names).size < names.length || !names.every((name) => HEADER_NAME.test(name));
}

function headerNames(schema: Json): Json[] {
  if (!isObject(schema)) return [];
  const { properties, 'x-mcp-header': name } = schema;
  const inside = isObject(properties) ? Object.values(properties).flatMap(headerNames) : [];
  return name === undefined ? inside : [name, ...inside];
}
