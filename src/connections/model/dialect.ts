import type { Json, JsonObject } from '../../core/call/json';

/** An operation as the model is told of it. */
export interface Tool {
  name: string;
  description: string;
  schema: JsonObject;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text or a value, as it came. */
  arguments: Json;
}

export interface Image {
  /** Such as `image/png`. */
  type: string;
  /** Base64. */
  data: string;
}

export interface ToolResult {
  id: string;
  text: string;
  images: Image[];
  failed: boolean;
}

/** One reply of the model. */
export interface Turn {
  text: string;
  calls: ToolCall[];
  /** Why the reply is not whole. */
  unfinished?: 'truncated' | 'declined';
  /** The reply as it goes back in the next request. */
  messages: JsonObject[];
}

export interface Prompt {
  model: string;
  instructions: string;
  tools: Tool[];
  messages: JsonObject[];
}

/** How one API spells a conversation. */
export interface Dialect {
  /** Where to post, given the path of the user's URL without its closing slash. */
  path(base: string): string;
  headers(key: string): Record<string, string>;
  /** The most tools that one request may have. */
  mostTools?: number;
  /** Whether it refuses an argument with a name such as `$top`. */
  needsPlainArgumentNames?: boolean;
  /** Whether a tool's result may hold images. */
  takesImages?: boolean;
  body(prompt: Prompt): object;
  /** Undefined if the answer is not of this API. */
  read(answer: Json): Turn | undefined;
  results(results: ToolResult[]): JsonObject[];
}
