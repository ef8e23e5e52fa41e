// What only the agent's computer knows about a call's paths. The tab still decides.
import { readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Place } from '../../core/call/action';
import type { JsonObject } from '../../core/call/json';
import { pathsInPatch } from '../../core/shell/patch-paths';
import { unlessFailing } from './unless-failing';

const PATH_ARGUMENT = /^(?:\w*paths?|source|destination)$/i;
/** As in Linux. A path with more leads nowhere. */
const MOST_LINKS = 40;

/** Where an absolute path leads, also if its end is not there yet, or is a link to what is not there yet. */
export function followLinks(path: string): string {
  let linksLeft = MOST_LINKS;
  function follow(from: string): string {
    const real = unlessFailing(() => realpathSync.native(from));
    if (real !== undefined || dirname(from) === from) return real ?? from;
    const folder = follow(dirname(from));
    const entry = join(folder, basename(from));
    const target = unlessFailing(() => readlinkSync(entry));
    if (target === undefined || linksLeft-- <= 0) return entry;
    // Not `resolve`, which would take a `..` before the link that it comes after.
    return follow(isAbsolute(target) ? target : `${folder}/${target}`);
  }
  return follow(path);
}

function pathsIn(tool: string, args: JsonObject): string[] {
  const isPatch = tool === 'apply_patch';
  return Object.entries(args)
    .flatMap(([name, value]) => (isPatch || PATH_ARGUMENT.test(name) ? value : []))
    .filter((value) => typeof value === 'string')
    .flatMap((text) => (isPatch ? pathsInPatch(text) : text));
}

/** `workdir` is where the call runs, and `cwd` where its session began. */
export function placeOf(tool: string, args: JsonObject, cwd?: string, workdir?: string): Place {
  const home = homedir();
  const links = [cwd, home, ...pathsIn(tool, args)].flatMap((written) => {
    const path = written?.replace(/^~(?=$|\/)/, () => home);
    if (!written || !path || path.length > 4096 || !(isAbsolute(path) || workdir)) return [];
    const plain = resolve(workdir ?? '/', path);
    const real = followLinks(plain);
    return real === plain ? [] : [[written, real] as const];
  });
  return {
    cwd,
    workdir: workdir === cwd ? undefined : workdir,
    home: home || undefined,
    links: links.length > 0 ? Object.fromEntries(links) : undefined,
  };
}
