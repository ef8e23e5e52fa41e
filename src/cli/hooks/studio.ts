import { connect } from 'node:net';
import { type RelayAddress, transportBy } from '../../client/relay';
import { stringifyExact } from '../../core/call/exact-json';
import { parseExact } from '../../core/call/intake';

/**
 * Starting Node's HTTP client takes a tenth of a hook's time. In HTTP/1.0 there is nothing to parse: the answer is all
 * that follows the first blank line, up to the connection's end.
 */
function post({ url, token }: RelayAddress, path: string, body: string, signal?: AbortSignal): Promise<string> {
  const { host, hostname, port } = new URL(url);
  const head = `POST ${path} HTTP/1.0\r\nhost: ${host}\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json`;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    connect({ host: hostname, port: Number(port), signal })
      .on('data', (chunk) => chunks.push(chunk))
      .on('error', reject)
      .on('end', () => {
        const text = Buffer.concat(chunks).toString();
        const blankLine = text.indexOf('\r\n\r\n');
        if (blankLine < 0) reject(new Error('it closed the connection'));
        else resolve(text.slice(blankLine + 4));
      })
      .write(`${head}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  });
}

/** The way to the tab, on which a number keeps every digit. */
export const studioAt = (home: string) => transportBy(post, home, { parse: parseExact, stringify: stringifyExact });
