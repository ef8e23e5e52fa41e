import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import type { JsonObject } from '../../core/call/json';
import {
  type AgentSettings,
  pathFrom,
  projectFolders,
  readableFiles,
  type SettingsFile,
  valuesIn,
} from './agent-settings';

const all = (type: z.ZodType, names: string) => Object.fromEntries(names.split(/\s+/).map((name) => [name, type]));
const some = (members: Record<string, z.ZodType>) => z.object(members).partial();
const list = z.array(z.unknown());

/** Claude Code drops a whole file in which one of these has another type. */
const Settings = some({
  ...all(
    z.string(),
    `$schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport gcpAuthRefresh
    language model otelHeadersHelper outputStyle plansDirectory`,
  ),
  ...all(
    z.boolean(),
    `alwaysThinkingEnabled autoMemoryEnabled disableAllHooks enableAllProjectMcpServers fastMode includeCoAuthoredBy
    includeGitInstructions prefersReducedMotion promptSuggestionEnabled respectGitignore showThinkingSummaries
    showTurnDuration skipDangerousModePermissionPrompt skipWebFetchPreflight spinnerTipsEnabled
    syntaxHighlightingDisabled verbose voiceEnabled`,
  ),
  ...all(
    z.array(z.string()),
    'availableModels claudeMdExcludes companyAnnouncements disabledMcpjsonServers enabledMcpjsonServers fallbackModel',
  ),
  ...all(some({}), 'autoMode enabledPlugins env modelOverrides pluginConfigs skillOverrides spinnerVerbs worktree'),
  ...all(z.object({ type: z.literal('command'), command: z.string() }), 'fileSuggestion statusLine'),
  attribution: z.union([z.boolean(), some(all(z.string(), 'commit pr'))]),
  autoUpdatesChannel: z.enum(['latest', 'stable', 'rc']),
  cleanupPeriodDays: z.int().nonnegative(),
  defaultShell: z.enum(['bash', 'powershell']),
  hooks: some({ PreToolUse: z.array(z.object({ matcher: z.string().optional(), hooks: list })) }),
  permissions: some({
    ...all(list, 'allow ask deny additionalDirectories'),
    defaultMode: z.enum(['acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'manual', 'plan']),
  }),
  sandbox: some({ enabled: z.boolean() }),
});

const NO_HOOK_MODES = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];
const MANAGED = join(
  process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code',
  'managed-settings.json',
);

function whyDropped({ path, settings, commented }: SettingsFile): string[] {
  const mistyped = Settings.safeParse(settings).error?.issues ?? [];
  return [
    ...(commented ? ['there is a comment in it'] : []),
    ...mistyped.map((issue) => `"${issue.path.join('.')}" is mistyped (${issue.message})`),
  ].map((cause) => `Claude Code drops ${path}, because ${cause}.`);
}

const userFile = () => join(pathFrom('CLAUDE_CONFIG_DIR', join(homedir(), '.claude')), 'settings.json');
const projectFiles = (folder: string) =>
  ['settings.json', 'settings.local.json'].map((name) => join(folder, '.claude', name));

export const claudeCodeSettings: AgentSettings = {
  userFile,
  projectFiles,
  timeout: (timeout) => ({ timeout }),
  beforeCall: (statusMessage) => ({ onFailure: 'block', statusMessage }),
  nextStep: 'Start Claude Code again. Its /hooks command lists the hooks that are in force.',

  switchedOff(file) {
    const usual = [userFile(), ...projectFolders().flatMap(projectFiles)];
    const paths = [...usual, ...(usual.includes(file.path) ? [] : [file.path]), MANAGED];
    const layers = readableFiles(paths).filter((layer) => whyDropped(layer).length === 0);
    const reasons = whyDropped(file);

    const last = valuesIn(layers, 'disableAllHooks').at(-1);
    if (last?.value === true) reasons.push(`"disableAllHooks" is true in ${last.path}.`);
    if (file.path !== MANAGED && layers.find(({ path }) => path === MANAGED)?.settings.allowManagedHooksOnly === true) {
      reasons.push(`"allowManagedHooksOnly" is true in ${MANAGED}.`);
    }
    const environment = { path: 'the environment', settings: { env: process.env as JsonObject } };
    for (const name of NO_HOOK_MODES) {
      const { path = '', value = '' } = valuesIn([environment, ...layers], 'env', name).at(-1) ?? {};
      if (/^"?(?:1|true|yes|on)"?$/i.test(JSON.stringify(value))) reasons.push(`${name} is set in ${path}.`);
    }
    return reasons;
  },
};
