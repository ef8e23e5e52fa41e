import type { Client } from '@modelcontextprotocol/client';
import { isObject, type Json } from '../../core/call/json';
import type { Operation } from '../../core/guard/service';
import { withoutKey } from '../http/key';
import { headerProblem } from './parameters';
import { resultText } from './wire';

const MOST_PAGES = 64;

export interface ToolList {
  operations: Operation[];
  /** Each tool that was left out, and why. */
  skipped?: string[];
}

/** Reads every page of a server's tools. One that is malformed is left out, and does not spoil the others. */
export async function listTools(client: Client, authorization: string, timeout: number): Promise<ToolList> {
  const operations: Operation[] = [];
  const skipped: string[] = [];
  const tools = client.getServerCapabilities()?.tools ? await allPages(client, timeout) : [];
  for (const [index, tool] of tools.entries()) {
    const {
      name,
      description,
      inputSchema: schema,
    } = isObject(tool) ? (withoutKey(tool, authorization) as typeof tool) : {};
    if (typeof name !== 'string' || name === '') skipped.push(`Tool ${index + 1} has no name.`);
    else if (!isObject(schema) || (schema.type ?? 'object') !== 'object') {
      skipped.push(`${name} has no inputSchema that describes an object.`);
    } else if (client.getProtocolEra() === 'modern' && headerProblem(schema)) {
      skipped.push(`${name} has an x-mcp-header that is no header’s name, or is used twice.`);
    } else if (!operations.some((other) => other.name === name)) {
      operations.push({ name, description: typeof description === 'string' ? description : undefined, schema });
    }
  }
  return { operations, skipped };
}

async function allPages(client: Client, timeout: number): Promise<Json[]> {
  const pages = new Map<string | undefined, Json[]>();
  let cursor: string | undefined;
  while (!pages.has(cursor)) {
    if (pages.size === MOST_PAGES) throw new Error(`its tools go on for more than ${MOST_PAGES} pages`);
    const result = await client.request({ method: 'tools/list', params: { cursor } }, { timeout });
    const page = JSON.parse(resultText(result)) as Json;
    if (!isObject(page) || !Array.isArray(page.tools)) throw new Error('it gave no list of tools');
    pages.set(cursor, page.tools);
    cursor = typeof page.nextCursor === 'string' ? page.nextCursor : undefined;
  }
  return [...pages.values()].flat();
}
