import type { JsonObject } from '../../core/call/json';
import { shortened } from '../../core/call/limits';
import { counted, formatDuration } from '../../core/call/wording';
import type { CallResult, MakeCall } from '../../core/guard/request';
import type { Service } from '../../core/guard/service';
import { anthropic } from './anthropic';
import { askModel } from './ask';
import type { ToolCall, ToolResult } from './dialect';
import { openai } from './openai';
import { reportOf } from './report';
import { responses } from './responses';
import { type ModelSettings, toolKey } from './settings';
import { type OfferedTool, offerTools, realArguments, withPlainArgumentNames } from './tools';

/** A line of the conversation as the user sees it. A call is shown twice under one id: as it starts and as it ends. */
export type Entry = { id: string } & (
  | { kind: 'task' | 'reply' | 'wait' | 'note'; text: string }
  | { kind: 'call'; service: string; operation: string; result?: CallResult }
);

export interface Ending {
  kind: 'finished' | 'stopped' | 'capped' | 'failed';
  text: string;
  /** The model took nothing in, so the user's words are no part of the conversation and may be said again. */
  takenBack?: true;
}

interface TaskContext {
  settings: ModelSettings;
  /** The keys of the tools that are unticked at this moment. */
  withheld: () => string[];
  key: string;
  services: (Pick<Service, 'name' | 'operations'> & { instructions?: string })[];
  makeCall: MakeCall;
  show: (entry: Entry) => void;
  signal: AbortSignal;
}

/** Recorded as the service of a tool that the model made up. No service can have this name. */
const NO_SERVICE = '(none)';

const DIALECTS = { openai, responses, anthropic };

const INSTRUCTIONS =
  'Do the user’s task with the tools. A policy decides each call, and a person may be asked to approve it. ' +
  'If a call is blocked or refused you are told why: do not try to get around that, and tell the user what you could not do.';

const LONGEST_SERVICE_INSTRUCTIONS = 10_000;

const UNFINISHED = {
  truncated: 'The model’s reply was cut off at its length limit, so no call in it was made. Try a smaller task.',
  declined: 'The model declined to go on, so no call in its reply was made.',
};

const STOPPED: Ending = { kind: 'stopped', text: 'Stopped.' };

/** One run: a task, and whatever the user says after it. */
export class Conversation {
  readonly #messages: JsonObject[] = [];
  /** What the user has said since the last call. */
  readonly #requests: string[] = [];

  constructor(readonly run: string) {}

  /** Works until the model makes no more calls. However it ends, every call made has its result, so it can go on. */
  async say(text: string, context: TaskContext): Promise<Ending> {
    const length = this.#messages.push({ role: 'user', content: text });
    this.#requests.push(text);
    context.show({ id: crypto.randomUUID(), kind: 'task', text });
    const ending = await this.#work(context);
    if (ending.kind !== 'failed' || this.#messages.length > length) return ending;
    this.#messages.pop();
    this.#requests.pop();
    return { ...ending, takenBack: true };
  }

  async #work(context: TaskContext): Promise<Ending> {
    const { settings, key, signal, show } = context;
    const dialect = DIALECTS[settings.api];
    const tell = (kind: Exclude<Entry['kind'], 'call'>, text: string) => show({ id: crypto.randomUUID(), kind, text });
    const onWait = (problem: string, ms: number) => tell('wait', `${problem} Trying again in ${formatDuration(ms)}.`);

    const leftOut = tickedTools(context).slice(dialect.mostTools ?? Infinity);
    if (leftOut.length > 0) {
      const advice = `Choose which under “Tools for the model”. Left out: ${leftOut.map(({ name }) => name).join(', ')}.`;
      tell('note', `This API takes ${dialect.mostTools ?? 0} tools at most. ${advice}`);
    }
    for (let step = 1; step <= settings.maxSteps; step++) {
      const offered = toolsOnOffer(context);
      const instructions = instructionsFor(context, offered);
      const prompt = { model: settings.model, instructions, tools: offered, messages: this.#messages };
      const asked = await askModel({ dialect, url: settings.url, key }, prompt, { signal, onWait });
      if (signal.aborted) return STOPPED;
      if (!asked.ok) return { kind: 'failed', text: asked.problem };
      const { turn } = asked;
      if (turn.text.trim() !== '') tell('reply', turn.text.trim());
      if (turn.unfinished) return { kind: 'failed', text: UNFINISHED[turn.unfinished] };
      if (turn.calls.length === 0 && turn.text.trim() === '') {
        return { kind: 'failed', text: 'The model’s reply was empty. Check that this model can call tools.' };
      }
      this.#messages.push(...turn.messages);
      if (turn.calls.length === 0) return { kind: 'finished', text: `Finished in ${counted(step, 'step')}.` };
      // A tool may have been unticked while the model thought.
      const tools = toolsOnOffer(context);
      const results = await Promise.all(turn.calls.map((call) => this.#call(call, tools, context)));
      this.#messages.push(...dialect.results(results));
    }
    if (signal.aborted) return STOPPED;
    return {
      kind: 'capped',
      text: `Stopped at the cap of ${counted(settings.maxSteps, 'step')}, before the model had finished.`,
    };
  }

  /** Even a call to no known tool, or with unreadable arguments, goes to the guard, so that the journal holds it. */
  async #call(call: ToolCall, tools: OfferedTool[], context: TaskContext): Promise<ToolResult> {
    const tool = tools.find(({ name }) => name === call.name);
    const { service, operation } = tool ?? { service: NO_SERVICE, operation: call.name };
    const entry = { id: crypto.randomUUID(), kind: 'call' as const, service, operation };
    context.show(entry);
    const request = {
      service,
      operation,
      agent: context.settings.agent,
      run: this.run,
      via: 'model',
      arguments: realArguments(tool, call.arguments),
      requests: this.#requests.splice(0),
    };
    const result = await context.makeCall(request, context.signal);
    // A call that could not be stored carried nothing.
    if (result.status === 'not-sent' && !result.record) this.#requests.unshift(...request.requests);
    context.show({ ...entry, result });
    const names = tools.map(({ name }) => name).join(', ');
    const report = tool
      ? reportOf(result, DIALECTS[context.settings.api].takesImages)
      : { text: `There is no tool named ${JSON.stringify(call.name)}. The tools are: ${names}.`, images: [] };
    return { id: call.id, ...report, failed: result.status !== 'ok' };
  }
}

function tickedTools({ services, withheld }: TaskContext): OfferedTool[] {
  const unticked = new Set(withheld());
  return offerTools(services).filter((tool) => !unticked.has(toolKey(tool.service, tool.operation)));
}

function toolsOnOffer(context: TaskContext): OfferedTool[] {
  const { mostTools, needsPlainArgumentNames } = DIALECTS[context.settings.api];
  return tickedTools(context)
    .slice(0, mostTools)
    .map((tool) => (needsPlainArgumentNames ? withPlainArgumentNames(tool) : tool));
}

/** The system prompt: ours, the user's, and then what each service with a tool on offer says of itself. */
function instructionsFor({ settings, services }: TaskContext, tools: OfferedTool[]): string {
  const fromServices = services.flatMap(({ name, instructions }) => {
    if (!instructions || !tools.some(({ service }) => service === name)) return [];
    return `The service ${name} says this about its tools:\n${shortened(instructions, LONGEST_SERVICE_INSTRUCTIONS)}`;
  });
  return [INSTRUCTIONS, settings.systemPrompt, ...fromServices].filter(Boolean).join('\n\n');
}
