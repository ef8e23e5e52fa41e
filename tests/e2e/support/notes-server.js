// A stdio MCP server whose tools have dots in their names, and answer only in text.
import { createInterface } from 'node:readline';

const tools = ['get.total', 'pay.out'].map((name) => ({
  name,
  description: name,
  inputSchema: { type: 'object', properties: {} },
}));
const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': () => ({ content: [{ type: 'text', text: '{"total": 5}' }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = RESULTS[method]
    ? { result: RESULTS[method](params) }
    : { error: { code: -32601, message: 'Unknown' } };
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...answer })}\n`);
}
