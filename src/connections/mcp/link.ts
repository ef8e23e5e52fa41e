import type { JsonObject } from '../../core/call/json';
import { messageOf } from '../../core/call/wording';
import type { Reply } from '../../core/guard/service';
import type { Connection, Endpoint, Opened } from './connection';
import { neverLeft } from './never-left';

const ANSWER_WITHIN_MS = 60_000;

/** The way to one MCP server. It loads the client and connects when first used, and again whenever it must. */
export class McpLink {
  #connection?: Connection;
  #reaching?: Promise<Opened>;
  /** Calls under way, which a connection that is being replaced must be left to finish. */
  readonly #calls = new Set<Promise<Reply>>();

  constructor(
    readonly endpoint: Endpoint,
    /** Told of every new connection or list of tools, and every failure to connect. */
    private readonly report: (opened: Opened) => void = () => undefined,
    private readonly timeout = ANSWER_WITHIN_MS,
  ) {}

  /** A connection that answered just now. Callers at the same moment share one attempt. */
  reach(): Promise<Opened> {
    this.#reaching ??= this.#checkOrOpen().finally(() => (this.#reaching = undefined));
    return this.#reaching;
  }

  /**
   * The server is reached first. So an expired session is renewed before the call leaves rather than by sending it
   * twice, and a call to a server that is down is known not to have left.
   */
  async send(operation: string, args: JsonObject, signal?: AbortSignal): Promise<Reply> {
    const opened = await unlessAborted(this.reach(), signal);
    if (opened === undefined) return neverLeft('It was cancelled first.');
    if (!opened.ok) return neverLeft(opened.problem);
    const call = opened.connection.call(operation, args, { timeout: this.timeout, signal });
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  /** Reads the server's tools again, if it can be reached. */
  async refresh(): Promise<void> {
    const known = this.#connection;
    const opened = await this.reach();
    if (opened.ok && opened.connection === known) await known.refresh();
  }

  /** Ends the session once the calls under way have ended. */
  async close(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    await Promise.all(this.#calls);
    await connection?.close();
  }

  async #checkOrOpen(): Promise<Opened> {
    const connection = this.#connection;
    if (connection && (await connection.isAlive())) return { ok: true, connection };
    void this.close();
    const opened = await import('./connection').then(
      ({ openConnection }) => openConnection(this.endpoint, (connection) => this.report({ ok: true, connection })),
      (error: unknown): Opened => ({
        ok: false,
        problem: `The MCP client could not be loaded (${messageOf(error)}). Reload the page.`,
      }),
    );
    if (opened.ok) this.#connection = opened.connection;
    this.report(opened);
    return opened;
  }
}

function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) resolve(undefined);
    signal?.addEventListener('abort', () => resolve(undefined), { once: true });
    work.then(resolve, reject);
  });
}
