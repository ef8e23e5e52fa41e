import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { isObject, type JsonObject } from '../../core/call/json';
import { messageOf } from '../../core/call/wording';
import { fingerprintOf } from '../hooks/allowed-calls';
import { followLinks } from '../hooks/place';
import { type AgentSettings, memberAt, pathFrom, projectFolders, readText } from './agent-settings';
import type { OurHook } from './settings-text';

const TRUST_THEM = 'Start Codex, type /hooks, and trust those of okay-guard.';

const codexHome = () => pathFrom('CODEX_HOME', join(homedir(), '.codex'));
const userConfig = () => join(codexHome(), 'config.toml');

function readConfig(path: string): JsonObject {
  try {
    return parse(readText(path), { integersAsBigInt: 'asNeeded' }) as JsonObject;
  } catch (error) {
    throw new Error(`${path} cannot be read (${messageOf(error).split('\n')[0]})`, { cause: error });
  }
}

const snakeCase = (event: string) => event.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/** What Codex has noted of a hook, which it knows by its place in its file. */
function stateOf(config: JsonObject, path: string, { event, group, index }: OurHook): JsonObject | undefined {
  return [path, followLinks(path), join(followLinks(dirname(path)), 'hooks.json')]
    .map((file) => memberAt(config, 'hooks', 'state', `${file}:${snakeCase(event)}:${group}:${index}`))
    .find(isObject);
}

/** Codex trusts an entry by this hash, so any change to one needs trust again. */
const trustHash = ({ event, entry }: OurHook) =>
  `sha256:${fingerprintOf({ event_name: snakeCase(event), hooks: [{ async: false, ...entry }] })}`;

export const codexSettings: AgentSettings = {
  userFile: () => join(codexHome(), 'hooks.json'),
  projectFiles: (folder) => [join(folder, '.codex', 'hooks.json')],
  timeout: (timeout) => ({ timeout }),
  beforeCall: (statusMessage) => ({ onFailure: 'block', statusMessage }),
  nextStep: `Codex runs a hook only once you have trusted it. ${TRUST_THEM} Until then its calls are not guarded.`,

  switchedOff({ path, settings, commented }, hooks) {
    const unknown = Object.keys(settings).filter((name) => name !== 'hooks' && name !== 'description');
    const reasons = [
      ...(commented ? ['there is a comment in it'] : []),
      ...unknown.map((name) => `${JSON.stringify(name)} is outside "hooks"`),
    ].map((cause) => `Codex skips ${path}, because ${cause}.`);

    const projects = projectFolders().map((folder) => join(folder, '.codex', 'config.toml'));
    const switches = ['/etc/codex/config.toml', userConfig(), ...projects].map((file) => {
      const { features } = readConfig(file);
      return { file, on: memberAt(features, 'hooks') ?? memberAt(features, 'codex_hooks') };
    });
    const last = switches.findLast(({ on }) => on !== undefined);
    if (last?.on === false) reasons.push(`[features] has hooks = false in ${last.file}.`);

    const config = readConfig(userConfig());
    const disabled = hooks.filter((hook) => stateOf(config, path, hook)?.enabled === false);
    return [...reasons, ...disabled.map(({ event }) => `The ${event} hook is disabled in Codex's /hooks.`)];
  },

  untrusted({ path }, hooks) {
    const config = readConfig(userConfig());
    const trusted = hooks.every((hook) => stateOf(config, path, hook)?.trusted_hash === trustHash(hook));
    return trusted ? undefined : `The hooks are not trusted as they are now. ${TRUST_THEM}`;
  },
};
