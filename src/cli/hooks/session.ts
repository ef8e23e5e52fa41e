import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Ask, Decision, Transport } from '../../client/messages';
import { isObject, type Json, type JsonObject, objectsIn } from '../../core/call/json';
import { visibleLine } from '../../core/call/visible';
import { mcpAnswerFromAgent } from '../../core/call/mcp-answer';
import { messageOf } from '../../core/call/wording';
import { writtenByUser } from '../../journal/import/user-words';
import { AllowedCalls, fingerprintOf, nameFor, newName, type NotedCall } from './allowed-calls';
import { type CodingAgent, textOrNone, type ToolEvent } from './coding-agent';
import { guardedTool } from './guarded-servers';
import { placeOf } from './place';
import { PromptIds } from './prompt-ids';
import { studioAt } from './studio';

const OTHER_ARGUMENTS = 'The agent says that it used other arguments than those that were allowed.';
/** A call that is stopped while it runs may have no event after it either. */
const MAY_HAVE_BEGUN =
  /^\W*(?:tool_use_error>)?(?:request |tool call )?(?:interrupted|cancell?ed)|interrupted by user/i;

function throwIfRefused(problem: string | undefined): void {
  if (problem !== undefined) throw new Error(problem);
}

/** One of an agent's sessions, which is a run in the journal. Its methods throw what the agent is to be told. */
export class Session {
  private readonly studio: Transport;
  private readonly allowed: AllowedCalls;
  private readonly prompts: PromptIds;

  constructor(
    private readonly agent: CodingAgent,
    private readonly run: string,
    private readonly home: string,
  ) {
    this.studio = studioAt(home);
    this.allowed = new AllowedCalls(home);
    this.prompts = new PromptIds(home, agent.name, run);
  }

  /** Sends the user's words ahead of the next call. Without them, that call is known to have lost a request. */
  async hearPrompt({ prompt, agent_id: subagent }: JsonObject): Promise<void> {
    const words = typeof prompt === 'string' ? writtenByUser(prompt) : null;
    if (words === undefined || textOrNone(subagent)) return;
    const id = this.prompts.add();
    if (words === null) throw new Error("The hook's input has no prompt.");
    throwIfRefused(await this.studio.request(id, words));
  }

  /** Resolves only if the call may go on: with what to print, if the agent is to be told more than that. */
  async ask(event: ToolEvent, deadline: number, askIn: Ask['askIn']): Promise<JsonObject | undefined> {
    const { agent, run } = this;
    const { members } = event;
    const args = members.tool_input;
    if (!isObject(args)) throw new Error("The hook's input has no tool_input object.");
    const id = this.idOf(event) ?? newName();
    const { service, operation } = this.toolOf(event);
    const place = placeOf(event.tool, args, textOrNone(agent.project(event)), textOrNone(members.cwd));
    const requestIds = this.prompts.list();
    const asking = this.studio.ask({
      id,
      service,
      operation,
      agent: agent.name,
      run,
      arguments:
        agent.dropsWorkdir && place.workdir && !agent.mcpTool(event) ? { ...args, workdir: place.workdir } : args,
      ...place,
      labels: {
        call: this.callIdOf(event),
        model: textOrNone(members.model),
        subagent: textOrNone(members.agent_type),
        subagent_id: textOrNone(members.agent_id),
        parent: textOrNone(agent.launchId?.(event)),
      },
      // Every session begins with a prompt, so if none was heard, the hook for them is not in force.
      ...(requestIds ? { requestIds } : { requestsLost: 'last' }),
      deadline,
      editable: agent.replies.change !== undefined,
      askIn,
    });
    // The first hash is slow, so it is made while the tab decides. One turn of the event loop connects, and the next sends.
    await nextTurn();
    await nextTurn();
    const asked = fingerprintOf(args);
    const answer = await asking;
    if (requestIds && (answer.effect === 'allow' || !answer.undecided)) this.prompts.remove(requestIds);
    if (answer.effect !== 'allow') throw new Error(answer.reason);

    try {
      const reply = this.replyTo(answer, args);
      const fingerprint = answer.changed ? fingerprintOf(answer.arguments as JsonObject) : asked;
      this.allowed.add({ id, agent: agent.name, run, operation, callId: this.callIdOf(event), fingerprint });
      return reply;
    } catch (error) {
      await this.studio.report(id, { status: 'not-sent', note: messageOf(error) });
      throw error;
    }
  }

  async report(event: ToolEvent): Promise<undefined> {
    const args = event.members.tool_input ?? {};
    const fingerprint = fingerprintOf(args);
    const noted = this.takeNoted(event, fingerprint);
    const id = noted?.id ?? this.idOf(event);
    if (id === undefined) throw new Error('It matches no call that the hook before it allowed.');
    const { note, ...outcome } = await this.agent.outcome(event);
    if (this.agent.mcpTool(event) && outcome.answer !== undefined)
      outcome.answer = mcpAnswerFromAgent(outcome.answer as Json);
    const notes = [note, noted && noted.fingerprint !== fingerprint && OTHER_ARGUMENTS].filter(Boolean).join(' ');
    throwIfRefused(await this.studio.report(id, { ...outcome, arguments: args, note: textOrNone(notes) }));
  }

  /** A call of the batch that was allowed and had no event after it was stopped by the agent itself. */
  async closeBatch({ tool_calls: calls }: JsonObject): Promise<void> {
    const reports = this.noted().flatMap((noted) => {
      const call = objectsIn(calls).find(
        ({ tool_use_id }) => noted.callId !== undefined && tool_use_id === noted.callId,
      );
      if (!call || !this.allowed.remove(noted)) return [];
      const said = textOrNone(call.tool_response)?.slice(0, 1000) ?? '';
      const [status, what] = MAY_HAVE_BEGUN.test(said)
        ? (['unknown', 'stopped the call, perhaps after it began'] as const)
        : (['not-sent', 'did not run the call'] as const);
      const note = `${this.agent.title} ${what}. ${said}`.trim();
      return this.studio.report(noted.id, { status, note, arguments: call.tool_input });
    });
    (await Promise.all(reports)).forEach(throwIfRefused);
  }

  /** Gives the calls that were still open. They stay `unknown` unless their own event comes. */
  forgetCalls(): NotedCall[] {
    return this.noted().filter((call) => this.allowed.remove(call));
  }

  async end(): Promise<void> {
    const open = this.forgetCalls();
    this.prompts.endSession();
    const problem = await this.studio.endRun(this.agent.name, this.run);
    if (open.length > 0) throwIfRefused(problem);
  }

  /** Only a person's answer to these very arguments lets the agent skip its own prompt. */
  private replyTo(answer: Extract<Decision, { effect: 'allow' }>, asked: JsonObject): JsonObject | undefined {
    const { replies, title } = this.agent;
    if (answer.verdict === 'handed-over') {
      if (!replies.ask) throw new Error(`${title} cannot ask a person.`);
      return replies.ask(visibleLine(`okay-guard asks: ${answer.question ?? ''}`));
    }
    if (!answer.changed) {
      return answer.verdict === 'approved' ? replies.allow?.('A person approved this call in okay-guard.') : undefined;
    }
    const reply = replies.change?.(asked, answer.arguments as JsonObject);
    if (reply) return reply;
    const names = Object.keys(answer.arguments).join(', ');
    throw new Error(`The approver removed an argument, which ${title} cannot do. Call again with only: ${names}.`);
  }

  private noted(): NotedCall[] {
    return this.allowed.of(this.agent.name).filter(({ run }) => run === this.run);
  }

  /** Without an id, equal calls are paired in order, and one whose arguments differ only if it is the only one. */
  private takeNoted(event: ToolEvent, fingerprint: string): NotedCall | undefined {
    const callId = this.callIdOf(event);
    if (callId !== undefined)
      return this.noted().findLast((call) => call.callId === callId && this.allowed.remove(call));
    const { operation } = this.toolOf(event);
    const calls = this.noted().filter((call) => call.operation === operation);
    const likely = calls.length === 1 ? calls : calls.filter((call) => call.fingerprint === fingerprint);
    return likely.find((call) => this.allowed.remove(call));
  }

  /** Some models number their calls afresh in each turn, so the agent's own id is not enough. */
  private idOf(event: ToolEvent): string | undefined {
    const callId = this.callIdOf(event);
    return callId && nameFor(this.agent.name, this.run, textOrNone(event.members.turn_id) ?? '', callId);
  }

  private callIdOf(event: ToolEvent): string | undefined {
    return textOrNone(this.agent.callId?.(event));
  }

  /** As an import of the agent's transcript names it. */
  private toolOf(event: ToolEvent): { service: string; operation: string } {
    const { agent, home } = this;
    const mcp = agent.mcpTool(event);
    if (!mcp) return { service: agent.name, operation: event.tool };
    const unguarded = { service: mcp.server, operation: agent.keepsLongNames ? event.tool : mcp.tool };
    return guardedTool(home, agent.name, mcp) ?? unguarded;
  }
}
