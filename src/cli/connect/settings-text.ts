// Adds and removes our hooks in the text of an agent's settings. Comments, order and spacing elsewhere stay.
import {
  applyEdits,
  type JSONPath,
  modify,
  parse,
  type ParseError,
  parseTree,
  type Node,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser/lib/esm/main.js';
import { isObject, type Json, type JsonObject, listOf } from '../../core/call/json';

/** For each event, the entry of one command hook. */
export type HookEntries = Record<string, JsonObject>;

/** Throws, with the place, if the text is not settings to which hooks can be added. */
export function readSettings(text: string): JsonObject {
  const errors: ParseError[] = [];
  const settings = parse(text, errors, { allowEmptyContent: true }) as Json | undefined;
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    throw new Error(`line ${line} is not valid JSON (${printParseErrorCode(first.error)})`);
  }
  if (settings === undefined) return {};
  if (!isObject(settings)) throw new Error('it is not a JSON object');
  if (settings.hooks !== undefined && !isObject(settings.hooks)) throw new Error('its "hooks" is not an object');
  const root = parseTree(text);
  const hooks = root?.children?.find((member) => nameOf(member) === 'hooks')?.children?.[1];
  // An edit would go into the first of the two, and the agent would read the second.
  const twice = repeatedIn(root).find((name) => name === 'hooks') ?? repeatedIn(hooks)[0];
  if (twice !== undefined) throw new Error(`it has ${JSON.stringify(twice)} twice, and only one of them would count`);
  return settings;
}

const nameOf = (member: Node) => member.children?.[0]?.value as string;

function repeatedIn(object: Node | undefined): string[] {
  return (object?.children ?? []).map(nameOf).filter((name, at, names) => names.indexOf(name) < at);
}

export const hasComments = (text: string) => stripComments(text) !== text;

function edit(text: string, path: JSONPath, value: Json | undefined): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: !indent.startsWith('\t'),
    tabSize: indent.length,
    eol: text.includes('\r\n') ? '\r\n' : '\n',
  };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

/** One of our entries, and its place: the `index` in one `group` of its event's list. */
export interface OurHook {
  event: string;
  group: number;
  index: number;
  entry: JsonObject;
  command: string;
  /** False if a matcher or a condition narrows it, or the agent would not wait for it. */
  seesAll: boolean;
}

const eventsIn = ({ hooks }: JsonObject) => (isObject(hooks) ? hooks : {});
const hooksIn = (group: Json | undefined) => listOf(isObject(group) ? group.hooks : undefined);

export function ourHooks(settings: JsonObject, isOurs: (command: string) => boolean): OurHook[] {
  return Object.entries(eventsIn(settings)).flatMap(([event, groups]) =>
    listOf(groups).flatMap((members, group) =>
      hooksIn(members).flatMap((entry, index) => {
        if (!isObject(entry) || typeof entry.command !== 'string' || !isOurs(entry.command)) return [];
        const matcher = (isObject(members) && members.matcher) ?? '';
        const seesAll = ['', '*', '.*'].some((all) => all === matcher) && !entry.if && !entry.async;
        return { event, group, index, entry, command: entry.command, seesAll };
      }),
    ),
  );
}

/** Each list and object that would be left empty goes too. */
export function withoutHooks(text: string, isOurs: (command: string) => boolean): string {
  const settings = readSettings(text);
  const [first] = ourHooks(settings, isOurs);
  if (!first) return text;
  const { event, group, index } = first;
  const groups = listOf(eventsIn(settings)[event]);
  let path: JSONPath = ['hooks'];
  if (Object.keys(eventsIn(settings)).length > 1) path = ['hooks', event];
  if (groups.length > 1) path = ['hooks', event, group];
  if (hooksIn(groups[group]).length > 1) path = ['hooks', event, group, 'hooks', index];
  return withoutHooks(edit(text, path, undefined), isOurs);
}

/** Each goes behind the event's other hooks, and has no matcher, so that it sees every tool. */
export function withHooks(text: string, entries: HookEntries): string {
  const { hooks } = readSettings(text);
  return Object.entries(entries).reduce(
    (edited, [event, entry]) => {
      const groups = isObject(hooks) ? hooks[event] : undefined;
      if (groups !== undefined && !Array.isArray(groups)) throw new Error(`its "hooks.${event}" is not a list`);
      return edit(edited, ['hooks', event, -1], { hooks: [entry] });
    },
    text.trim() === '' ? '{}\n' : text,
  );
}
