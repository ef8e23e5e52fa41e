// Models for the three frameworks that make the calls in a script: a list of turns, each a list of [tool, arguments].
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage } from '@langchain/core/messages';
import { Usage } from '@openai/agents';

function turnsOf(script) {
  const turns = [...script];
  let ids = 0;
  return () => (turns.shift() ?? []).map(([name, args]) => ({ id: `${name}_${++ids}`, name, args }));
}

export function openAiModel(script) {
  const next = turnsOf(script);
  const done = {
    type: 'message',
    role: 'assistant',
    status: 'completed',
    content: [{ type: 'output_text', text: 'Done.' }],
  };
  return {
    async getResponse() {
      const calls = next().map(({ id, name, args }) => ({
        type: 'function_call',
        callId: id,
        name,
        arguments: JSON.stringify(args),
      }));
      return { usage: new Usage(), output: calls.length > 0 ? calls : [done] };
    },
  };
}

export function aiSdkModel(script) {
  const next = turnsOf(script);
  const ending = (calls) => ({
    finishReason: { unified: calls.length > 0 ? 'tool-calls' : 'stop' },
    usage: { inputTokens: {}, outputTokens: {} },
  });
  const nextCalls = () =>
    next().map(({ id, name, args }) => ({
      type: 'tool-call',
      toolCallId: id,
      toolName: name,
      input: JSON.stringify(args),
    }));
  return {
    specificationVersion: 'v3',
    provider: 'scripted',
    modelId: 'scripted',
    supportedUrls: {},
    async doGenerate() {
      const calls = nextCalls();
      return { content: calls.length > 0 ? calls : [{ type: 'text', text: 'Done.' }], ...ending(calls), warnings: [] };
    },
    async doStream() {
      const calls = nextCalls();
      return { stream: ReadableStream.from([...calls, { type: 'finish', ...ending(calls) }]) };
    },
  };
}

export function langChainModel(script) {
  const next = turnsOf(script);
  return new (class extends BaseChatModel {
    _llmType() {
      return 'scripted';
    }
    bindTools = () => this;
    async _generate() {
      const calls = next();
      const text = calls.length > 0 ? '' : 'Done.';
      return { generations: [{ text, message: new AIMessage({ content: text, tool_calls: calls }) }] };
    }
  })({});
}
