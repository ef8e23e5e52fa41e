import type { LogFormat, MessageFormat } from './format';
import { aiSdk } from './formats/ai-sdk';
import { anthropicMessages } from './formats/anthropic-messages';
import { bedrockConverse } from './formats/bedrock-converse';
import { claudeCode } from './formats/claude-code';
import { codex } from './formats/codex';
import { cursor } from './formats/cursor';
import { geminiApi, geminiCli } from './formats/gemini';
import { langchain } from './formats/langchain';
import { mcp } from './formats/mcp';
import { openaiAgents } from './formats/openai-agents';
import { openaiChat } from './formats/openai-chat';
import { openaiResponses } from './formats/openai-responses';
import { OPEN_INFERENCE, otlp } from './formats/otlp';

/** A message is offered to these in turn. Those that borrow another's members come before it. */
export const MESSAGE_FORMATS: MessageFormat[] = [
  langchain,
  openaiAgents,
  aiSdk,
  openaiChat,
  openaiResponses,
  anthropicMessages,
  bedrockConverse,
  geminiApi,
];

/** Each entry of a file is offered to these in turn, before it is searched for messages. */
export const LOG_FORMATS: LogFormat[] = [cursor, claudeCode, codex, geminiCli, mcp, otlp];

export const FORMATS = [...MESSAGE_FORMATS, ...LOG_FORMATS, OPEN_INFERENCE];
