import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { decodeUtf8, NOT_UTF8 } from '../../core/text/decode';
import { textOrNone } from '../hooks/coding-agent';
import { unlessFailing } from '../hooks/unless-failing';
import { hasComments, type OurHook, readSettings } from './settings-text';

export interface SettingsFile {
  path: string;
  settings: JsonObject;
  commented: boolean;
}

/** Where a coding agent keeps its hooks, and what keeps it from running them in the present folder. */
export interface AgentSettings {
  userFile(): string;
  /** Those of a project that can hold hooks. A later one overrides an earlier one. */
  projectFiles(folder: string): string[];
  /** The members of a hook's entry that make the agent wait this long for it. */
  timeout(seconds: number): JsonObject;
  /** More members for the hook before a call: to block if it fails, and to show `status` while it runs. */
  beforeCall(status: string): JsonObject;
  /** What its user must still do before a hook runs. */
  nextStep: string;
  /** Each reason why the hooks in this file are switched off, as a sentence. */
  switchedOff(file: SettingsFile, hooks: OurHook[]): string[];
  /** A sentence, if its user has yet to trust them. */
  untrusted?(file: SettingsFile, hooks: OurHook[]): string | undefined;
}

/** A path that the environment may name instead. */
export const pathFrom = (variable: string, usual: string) => textOrNone(process.env[variable]) ?? usual;

/** The root of the repository, if there is one, and then the present folder. */
export function projectFolders(): string[] {
  const here = process.cwd();
  for (let folder = here; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return [...new Set([folder, here])];
  }
  return [here];
}

/** Empty if there is no such file. */
export function readText(path: string): string {
  const text = existsSync(path) ? decodeUtf8(readFileSync(path)) : '';
  if (text === undefined) throw new Error(`it ${NOT_UTF8.replace(/\..*/, '')}`);
  return text;
}

export function readSettingsFile(path: string): SettingsFile {
  const text = readText(path);
  return { path, settings: readSettings(text), commented: hasComments(text) };
}

/** A file that cannot be read switches nothing off, since the agent drops it too. */
export const readableFiles = (paths: string[]) =>
  paths.flatMap((path) => unlessFailing(() => readSettingsFile(path)) ?? []);

/** The member at the end of these names, if there is one. */
export const memberAt = (settings: Json | undefined, ...names: string[]) =>
  names.reduce((within, name) => (isObject(within) ? within[name] : undefined), settings);

/** What each of these files sets a member to. A later one overrides an earlier one. */
export function valuesIn(
  files: Omit<SettingsFile, 'commented'>[],
  ...names: string[]
): { path: string; value: Json }[] {
  return files.flatMap(({ path, settings }) => {
    const value = memberAt(settings, ...names);
    return value === undefined ? [] : { path, value };
  });
}
