import type { LogFormat, MessageFormat } from './format';
import { anthropicMessages } from './formats/anthropic-messages';
import { claudeCode } from './formats/claude-code';
import { codex } from './formats/codex';
import { mcp } from './formats/mcp';
import { openaiChat } from './formats/openai-chat';
import { openaiResponses } from './formats/openai-responses';
import { otlp } from './formats/otlp';

export const MESSAGE_FORMATS: MessageFormat[] = [openaiChat, openaiResponses, anthropicMessages];

/** Each entry of a file is offered to these in turn, before it is searched for messages. */
export const LOG_FORMATS: LogFormat[] = [claudeCode, codex, mcp, otlp];

export const FORMATS = [...MESSAGE_FORMATS, ...LOG_FORMATS];
