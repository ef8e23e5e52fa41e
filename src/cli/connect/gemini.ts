import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { followLinks } from '../hooks/place';
import { type AgentSettings, pathFrom, readableFiles, valuesIn } from './agent-settings';

const SYSTEM_FOLDER = process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';

const geminiHome = () => join(pathFrom('GEMINI_CLI_HOME', homedir()), '.gemini');
const userFile = () => join(geminiHome(), 'settings.json');
const projectFile = (folder: string) => join(folder, '.gemini', 'settings.json');
const systemFile = () => pathFrom('GEMINI_CLI_SYSTEM_SETTINGS_PATH', join(SYSTEM_FOLDER, 'settings.json'));

function isTrusted(folder: string): boolean {
  const given = process.env.GEMINI_CLI_TRUST_WORKSPACE;
  if (given === 'true' || given === 'false') return given === 'true';
  const files = readableFiles([userFile(), systemFile()]);
  if (valuesIn(files, 'security', 'folderTrust', 'enabled').at(-1)?.value === false) return true;
  const [rules] = readableFiles([
    pathFrom('GEMINI_CLI_TRUSTED_FOLDERS_PATH', join(geminiHome(), 'trustedFolders.json')),
  ]);
  const [nearest] = Object.entries(rules?.settings ?? {})
    .filter(([path, level]) => {
      const top = followLinks(level === 'TRUST_PARENT' ? dirname(path) : path);
      return join(folder, '/').startsWith(join(top, '/'));
    })
    .sort(([one], [other]) => other.length - one.length);
  return nearest !== undefined && nearest[1] !== 'DO_NOT_TRUST';
}

export const geminiSettings: AgentSettings = {
  userFile,
  projectFiles: (folder) => [projectFile(folder)],
  timeout: (seconds) => ({ timeout: seconds * 1000 }),
  beforeCall: (name) => ({ name }),
  nextStep:
    'Start Gemini CLI again. It runs no hooks in a folder that you have not trusted, so its calls there are not guarded.',

  switchedOff(file, hooks) {
    const files = readableFiles([userFile(), file.path, projectFile(process.cwd()), systemFile()]);
    const last = valuesIn(files, 'hooksConfig', 'enabled').at(-1);
    const names = hooks.map(({ entry }) => entry.name ?? entry.command);
    const disabling = valuesIn(files, 'hooksConfig', 'disabled').find(
      ({ value }) => Array.isArray(value) && value.some((name) => names.includes(name)),
    );
    return [
      ...(last?.value === false ? [`"hooksConfig.enabled" is false in ${last.path}.`] : []),
      ...(disabling ? [`"hooksConfig.disabled" lists a hook of okay-guard in ${disabling.path}.`] : []),
    ];
  },

  untrusted: () =>
    isTrusted(process.cwd()) ? undefined : `Gemini CLI runs no hooks in ${process.cwd()} until you trust that folder.`,
};
