// `okay-guard status`: whether a coding agent that is started in this folder would be guarded.
import { existsSync } from 'node:fs';
import { homeFolder, post, readRelayAddress } from '../../client/relay';
import { messageOf } from '../../core/call/wording';
import { CODING_AGENTS } from '../hooks/agents';
import type { CodingAgent } from '../hooks/coding-agent';
import { followLinks } from '../hooks/place';
import { Exit, say } from '../output';
import { projectFolders, readSettingsFile, readText, type SettingsFile } from './agent-settings';
import { isCommandOf, readCommand, SETTINGS, studioAddress } from './entries';
import { type OurHook, ourHooks } from './settings-text';

interface Finding {
  /** Absent for an agent that is not connected, which is no fault while another is. */
  good?: boolean;
  lines: string[];
}

/** The relay itself waits five seconds for a tab, and four more for one that has frozen. */
const ANSWER_MS = 15_000;

export async function status(home: string): Promise<void> {
  const studio = await studioFinding(home);
  const agents = CODING_AGENTS.map((agent) => agentFinding(agent, home));
  const findings = [studio, ...agents];
  const connected = agents.some(({ good }) => good !== undefined);
  if (!connected || findings.some(({ good }) => good === false)) process.exitCode = Exit.no;
  await say(findings.flatMap(({ lines }) => lines));
  if (!connected) await say(['No agent is guarded. Run okay-guard connect AGENT.']);
}

async function studioFinding(home: string): Promise<Finding> {
  const address = studioAddress(home);
  const failed = (relay: string) => ({
    good: false,
    lines: [`Relay: ${relay}`, 'Tab: none can answer, so every call is blocked.'],
  });
  let answer: string;
  try {
    answer = await post(readRelayAddress(home), '/v1/status', '{}', AbortSignal.timeout(ANSWER_MS));
  } catch {
    return failed('not running. Start it with okay-guard studio --relay.');
  }
  const [, tab] = /^\{"tab":"(\w+)"/.exec(answer) ?? [];
  if (tab === undefined)
    return failed(`what answers at ${address} is not the relay of this version and of ${home}. Restart it.`);
  const relay = `Relay: running at ${address}`;
  if (tab === 'answers') return { good: true, lines: [relay, 'Tab: answers.'] };
  const remedy =
    tab === 'frozen'
      ? 'frozen, so every call is blocked. Switch to it.'
      : `none is open and paired, so every call is blocked. Open ${address} in the paired browser, or the link that the relay printed.`;
  return { good: false, lines: [relay, `Tab: ${remedy}`] };
}

function agentFinding(agent: CodingAgent, home: string): Finding {
  const settings = SETTINGS[agent.name];
  const name = `${agent.title} (${agent.name})`;
  const paths = new Set([settings.userFile(), ...projectFolders().flatMap((folder) => settings.projectFiles(folder))]);
  const files = [...paths].flatMap((path) => {
    try {
      if (!isCommandOf(agent)(readText(path))) return [];
      const file = readSettingsFile(path);
      const hooks = ourHooks(file.settings, isCommandOf(agent));
      return hooks.length === 0 ? [] : { path, hooks, faults: faultsOf(agent, file, hooks, home) };
    } catch (error) {
      return { path, hooks: [], faults: [`${path} could not be checked, because ${messageOf(error)}.`] };
    }
  });
  if (files.length === 0) return { lines: [`${name}: not connected.`] };
  const working = files.find(({ faults }) => faults.length === 0);
  if (!working) {
    const faults = files.flatMap((file) => file.faults).map((fault) => `  ${fault}`);
    return { good: false, lines: [`${name}: its hooks will not all fire.`, ...faults] };
  }
  const inTerminal = working.hooks.some(({ command }) => readCommand(command).inTerminal);
  return {
    good: true,
    lines: [`${name}: guarded by the hooks in ${working.path}. It asks in the ${inTerminal ? 'terminal' : 'studio'}.`],
  };
}

function faultsOf(agent: CodingAgent, file: SettingsFile, hooks: OurHook[], home: string): string[] {
  const settings = SETTINGS[agent.name];
  const stale = Object.values(agent.events)
    .flat()
    .filter((event) => !hooks.some((hook) => hook.event === event && hook.seesAll))
    .map((event) => `No hook sees every ${event} event.`);
  for (const { command } of hooks) {
    const { files, home: given } = readCommand(command);
    stale.push(...files.filter((path) => !existsSync(path)).map((path) => `The hooks start ${path}, which is gone.`));
    const theirs = homeFolder(given);
    if (followLinks(theirs) !== followLinks(home))
      stale.push(`The hooks look for the relay in ${theirs}, not ${home}.`);
  }
  return [
    ...settings.switchedOff(file, hooks),
    ...new Set(stale),
    ...(stale.length > 0 ? [`Run okay-guard connect ${agent.name} again.`] : []),
    ...[settings.untrusted?.(file, hooks) ?? []].flat(),
  ];
}
