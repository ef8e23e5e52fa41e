import type { Act, Directory } from './act';
import { pathsInPatch } from './patch-paths';

export function usePatch(act: Act, patch: string | undefined, from: Directory[]): void {
  const paths = pathsInPatch(patch ?? '');
  if (paths.length === 0) act.cannotTell('a patch that names no file');
  act.content = patch;
  for (const path of paths) act.use(path, 'writes', from, path);
}
