import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { homeFolder } from '../../client/relay';
import type { Installation } from '../../client/relay-frames';

/** npm puts a project's commands on the PATH of its scripts alone, so those would not be found in a new terminal. */
function isOnPath(command: string): boolean {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .map((folder) => join(folder, 'okay-guard'))
    .some((file) => existsSync(file) && realpathSync(file) === realpathSync(command));
}

/** `root` is the package's folder, and `home` is absolute. */
export function describeInstallation(root: string, home: string): Installation {
  const command = join(root, 'dist-cli', 'okay-guard.js');
  return {
    root: resolve(root),
    command: isOnPath(command) ? ['okay-guard'] : ['node', command],
    home: home === homeFolder() ? undefined : home,
  };
}
