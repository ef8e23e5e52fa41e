export type Api = 'openai' | 'responses' | 'anthropic';

/** Everything about the model but its key. */
export interface ModelSettings {
  api: Api;
  url: string;
  model: string;
  /** The name under which its calls are decided and recorded. */
  agent: string;
  /** How many replies it may give to one task. */
  maxSteps: number;
  /** The user's own system prompt. */
  systemPrompt?: string;
  /** The `toolKey` of each tool that it is not told of. */
  withheld?: string[];
}

export const toolKey = (service: string, operation: string) => JSON.stringify([service, operation]);

export const DEFAULT_MODEL: ModelSettings = { api: 'openai', url: '', model: '', agent: 'model', maxSteps: 20 };

export const PRESETS: { name: string; api: Api; url: string }[] = [
  { name: 'Ollama', api: 'openai', url: 'http://localhost:11434/v1' },
  { name: 'llama.cpp', api: 'openai', url: 'http://localhost:8080/v1' },
  { name: 'OpenRouter', api: 'openai', url: 'https://openrouter.ai/api/v1' },
  { name: 'OpenAI', api: 'responses', url: 'https://api.openai.com/v1' },
  { name: 'Anthropic', api: 'anthropic', url: 'https://api.anthropic.com' },
];
