// One MCP client's talk with one server. It guards `tools/call` and passes everything else on.
import { randomUUID } from 'node:crypto';
import type { Transport } from '../../client/messages';
import { stringifyExact } from '../../core/call/exact-json';
import { parseExact } from '../../core/call/intake';
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { messageOf } from '../../core/call/wording';
import { newRun } from '../../core/guard/run';
import type { ReportMessage } from '../../core/remote/messages';
import { CODING_AGENTS } from '../hooks/agents';
import { AllowedCalls, fingerprintOf } from '../hooks/allowed-calls';
import { noteGuardedServer } from '../hooks/guarded-servers';
import { studioAt } from '../hooks/studio';
import { warn } from '../output';
import { unlessFailing } from '../hooks/unless-failing';
import { blockedResult, clientNameIn, outcomeOf, problemWith, rpcError, toolNamesIn } from './json-rpc';

export interface SessionOptions {
  home: string;
  service: string;
  /** By default, the name that the client gives itself. */
  agent?: string;
  toClient(line: string | Buffer): void;
  toServer(line: string): void;
}

/** A call that the studio allowed. */
interface AllowedCall {
  id: string;
  arguments: Json;
  /** Of the tool and the arguments as the client sent them. */
  fingerprint: string;
}

export class GuardedSession {
  private readonly studio: Transport;
  private readonly run = newRun('mcp');
  private agent?: string;
  private noteTools?: (tools: string[]) => void;
  /** These three are by the JSON of the request's id. */
  private readonly listing = new Set<string>();
  private readonly asking = new Map<string, AbortController>();
  private readonly sent = new Map<string, AllowedCall>();
  /** Calls for which the server wanted more input. The client sends each again, and it is still one call. */
  private readonly paused: AllowedCall[] = [];
  private readonly work = new Set<Promise<unknown>>();

  constructor(private readonly options: SessionOptions) {
    this.studio = studioAt(options.home);
  }

  /** What goes on is written anew from what was read, so that the server cannot read it another way. */
  fromClient(line: string): void {
    const message = unlessFailing(() => parseExact(line));
    if (message === undefined) {
      this.answer(rpcError(null, -32700, 'okay-guard passed nothing on: the line is not JSON.'));
      return;
    }
    for (const each of Array.isArray(message) ? message : [message]) {
      const problem = problemWith(each, (id) => this.asking.has(id) || this.sent.has(id));
      if (problem === undefined) this.take(each as JsonObject);
      else this.answer(rpcError(null, -32600, `okay-guard passed nothing on: ${problem}`));
    }
  }

  private take(message: JsonObject): void {
    const params = isObject(message.params) ? message.params : {};
    this.meet(clientNameIn(params));
    if (message.method === 'tools/call') {
      this.track(this.call(message, params));
      return;
    }
    if (message.method === 'tools/list') this.listing.add(JSON.stringify(message.id));
    if (message.method === 'notifications/cancelled') {
      const request = JSON.stringify(params.requestId);
      const asking = this.asking.get(request);
      if (asking) {
        asking.abort();
        return;
      }
      this.track(this.end(request, { status: 'unknown', note: 'The client cancelled the call after it was sent.' }));
    }
    this.options.toServer(stringifyExact(message));
  }

  private meet(client: string | undefined): void {
    if (this.agent !== undefined || client === undefined) return;
    const { home, service, agent } = this.options;
    this.agent = agent ?? CODING_AGENTS.find(({ mcpClient }) => mcpClient === client)?.name ?? client;
    this.noteTools = noteGuardedServer(home, this.agent, service);
  }

  private async call(message: JsonObject, params: JsonObject): Promise<void> {
    const request = JSON.stringify(message.id);
    const stop = new AbortController();
    this.asking.set(request, stop);
    const call = await this.permit(params, stop.signal).catch(messageOf);
    this.asking.delete(request);
    if (typeof call === 'string') {
      if (!stop.signal.aborted) this.answer(blockedResult(message, call));
    } else if (stop.signal.aborted) {
      await this.report(call, { status: 'not-sent', note: 'The client had stopped waiting.' });
    } else {
      this.sent.set(request, call);
      this.options.toServer(stringifyExact({ ...message, params: { ...params, arguments: call.arguments } }));
    }
  }

  /** Resolves with the reason if the call may not be sent. */
  private async permit(params: JsonObject, signal: AbortSignal): Promise<AllowedCall | string> {
    const { home, service } = this.options;
    const agent = this.agent ?? this.options.agent ?? 'mcp-client';
    const operation = params.name as string;
    const args = params.arguments ?? {};
    const fingerprint = fingerprintOf([operation, args]);
    if (params.inputResponses !== undefined || params.requestState !== undefined) {
      const at = this.paused.findIndex((call) => call.fingerprint === fingerprint);
      const [resumed] = at < 0 ? [] : this.paused.splice(at, 1);
      if (resumed) return resumed;
    }
    const hooked = new AllowedCalls(home).claim(agent, operation, args);
    if (hooked !== undefined) return { id: hooked, arguments: args, fingerprint };

    const id = randomUUID();
    const answer = await this.studio.ask(
      { id, service, operation, agent, run: this.run, arguments: args, cwd: process.cwd() },
      signal,
    );
    if (answer.effect !== 'allow') return answer.reason;
    return { id, arguments: answer.changed ? (answer.arguments as JsonObject) : args, fingerprint };
  }

  /** A call's answer is passed on once it is recorded, so that a rule on the client's next call can read it. */
  fromServer(line: Buffer): void {
    const response = this.sent.size + this.listing.size > 0 ? responseIn(line) : undefined;
    const request = JSON.stringify(response?.id);
    if (response && this.listing.delete(request)) this.noteTools?.(toolNamesIn(response));
    const call = response && this.sent.get(request);
    const outcome = call && outcomeOf(response);
    if (outcome) {
      this.track(this.end(request, outcome).then(() => this.options.toClient(line)));
      return;
    }
    if (call && this.sent.delete(request)) this.paused.push(call);
    this.options.toClient(line);
  }

  /** Resolves once each call that the client made has been sent or refused. */
  async settled(): Promise<void> {
    while (this.work.size > 0) await Promise.all(this.work);
  }

  /** Withdraws the questions that are open. */
  stopAsking(): void {
    for (const stop of this.asking.values()) stop.abort();
  }

  /** The server has gone. */
  async close(): Promise<void> {
    this.stopAsking();
    await this.settled();
    const unanswered = [...this.sent.values(), ...this.paused];
    const note = 'The session with the server ended before the call did.';
    await Promise.all(unanswered.map((call) => this.report(call, { status: 'unknown', note })));
  }

  private async end(request: string, outcome: ReportMessage): Promise<void> {
    const call = this.sent.get(request);
    this.sent.delete(request);
    if (call) await this.report(call, outcome);
  }

  private async report(call: AllowedCall, outcome: ReportMessage): Promise<void> {
    const problem = await this.studio.report(call.id, { ...outcome, arguments: call.arguments });
    if (problem !== undefined) warn(`okay-guard has no outcome for a call. ${problem}`);
  }

  private answer(response: JsonObject): void {
    this.options.toClient(stringifyExact(response));
  }

  private track(work: Promise<unknown>): void {
    const tracked = work.finally(() => this.work.delete(tracked));
    this.work.add(tracked);
  }
}

/** Undefined for a request, a notification, or anything else that a server prints. */
function responseIn(line: Buffer): JsonObject | undefined {
  const message = unlessFailing(() => parseExact(line.toString()));
  return isObject(message) && message.method === undefined ? message : undefined;
}
