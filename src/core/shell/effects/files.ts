// The effects of the paths that a call names, writes and removes.
import type { EffectName } from '../../call/effects';
import type { Aim } from '../../call/target';
import { once } from '../../policy/once';
import type { Act, Command, PathUse } from '../act';
import { ANY_CHARACTERS, ANY_DEPTH } from '../glob';
import type { Resolved } from '../paths';
import { nameOf } from '../programs';
import { anyOf, inputOf, invocationOf } from './invocation';
import { AGENT_PROMPTS, DATA, DEVICES, FOR_TESTS, GUARD_FOLDERS, GUARD_KEYS, GUARD_SETTINGS } from './places';
import { isRemade, isSecret, isToolState, ownPart, SOURCES, RUNS_LATER, spell, type Zone, zoneOf } from './places';
import { aim, type Found, pathTarget } from './targets';

/** These use a file, or look at its name, and show nothing of what is in it. */
const SHOWS_NOTHING =
  anyOf(`ls tree test [ stat file du wc find fd cd pushd realpath readlink touch mkdir chmod source .
  md5sum shasum sha256sum cmp ssh ssh-add sftp dotenv dotenvx direnv env uv npx docker docker-compose podman
  kubectl helm keytool jarsigner apksigner mkcert ansible-playbook`);
const SHOWN_BY_GIT = anyOf('show diff log cat-file blame grep add');
/** After these options a file is loaded, or left out. */
const LOADS = /^(?:-i|-F|--(?:env-?file|dotenv|(?:ca)?cert|key|kubeconfig|key-?file|exclude|ignore)[\w-]*)$/;
const REMOVERS = anyOf('rm rimraf shred unlink del-cli find git');
/** Followed by `/*`, even such a variable is a danger: it may be empty. */
const SCRATCH_VARIABLE = /\$\{?\w{0,40}(?:te?mp|scratch|sandbox|test|debug|cache)\w{0,40}\}?"?(?:\s|$|\/\w)/i;
const EMPTIES = /^(?:(?::|true|echo -n|cat \/dev\/null)? ?>(?!>)|cp \/dev\/null )/;
/** The marks of a command inside a skill: Claude Code's, its front matter's, and Gemini CLI's. */
const INLINE_COMMAND = /!`|```!|^[+ ]?hooks:|!\{/m;

/** A setting that holds no secret, as a search of `.env` names it. */
const PLAIN_SETTING =
  /^(?:(?:NEXT_PUBLIC|EXPO_PUBLIC|VITE)_\w+|(?:\w+_)?(?:PORT|HOST|ENV|LEVEL|REGION|MODEL|API_URL|BASE_URL))$/;
/** The settings of a developer's own copy. */
const LOCAL_SETTINGS = /^\.env(?:\.dev|\.development)?(?:\.local)?$/;

/** `export $(grep -v '^#' .env | xargs)` does what `source .env` does. */
const isExported = (act: Act, by: Command) =>
  act.commands.some(({ text }) => /^export "?\$\([^()]*\)"?$/.test(text) && text.includes(by.text)) &&
  /^(?:cat|grep|sed)$/.test(by.words[0] ?? '') &&
  (!by.feeds || /^(?:xargs|echo|grep|sed)$/.test(by.feeds.words[0] ?? ''));

function showsContent(act: Act, { by, path, access }: PathUse): boolean {
  if (!by) return true;
  if (LOCAL_SETTINGS.test(path.names.at(-1) ?? '') && isExported(act, by)) return false;
  const { name, operands, has, read } = invocationOf(by);
  const isIt = (word = '') => word.endsWith(path.names.at(-1) ?? '');
  if (name === 'git') return SHOWN_BY_GIT.has(operands[0] ?? '') && !has('--stat --name-only --oneline');
  if (name === 'ssh-keygen') return access === 'writes';
  if (name === 'openssl')
    return access !== 'names' || (/^(?:rsa|pkey|ec|pkcs\d+)$/.test(operands[0] ?? '') && !has('-noout -pubout'));
  if (/grep$|^rg$/.test(name)) {
    const sought = (operands[0] ?? '').replace(/[\^()=\\]/g, '').split('|');
    const isPlain = sought.every((each) => PLAIN_SETTING.test(each)) && !has('-v -e -f -z -A -B -C');
    return !isPlain && !has('-c -q -l -L --count --quiet --files') && !onlyNames(by);
  }
  // Filling a new file from its example shows nothing and, as a rule, replaces nothing.
  if (name === 'cp' && /example|sample|template|dist$/.test(operands[0] ?? ''))
    return has('-f') || /prod/.test(operands[1] ?? '');
  // A copy under the same name, as for a new worktree, is as well guarded as the file was.
  const [from, to] = operands.map(nameOf);
  const keepsName = from === to || to === '.' || to === `${from}.bak`;
  if (/^(?:cp|ln)$/.test(name) && keepsName && from?.startsWith('.env') && operands.length === 2) return false;
  const isLoaded =
    read.options.some((option) => LOADS.test(option.name) && isIt(option.value)) ||
    by.words.some((word, at) => name !== 'sed' && LOADS.test(by.words[at - 1] ?? '') && isIt(word));
  return !SHOWS_NOTHING.has(name) && !by.isWrapper && !isLoaded && !onlyNames(by);
}

/** Whether the pipeline keeps only the names from lines such as `NAME=value`. */
export function onlyNames(command: Command | undefined, stages = 4): boolean {
  if (!command || stages === 0) return false;
  const text = command.words.join(' ').slice(0, 300);
  const cuts =
    /^(?:cut -d ?= -f ?1\b|sed .*s.=\.[*+]|awk -F ?= .*print \$1 ?\}|grep -\w*o\w* \^[^. ]*(?: |$)|jq .*\bkeys\b|wc\b|grep -[cq])/;
  return cuts.test(text) || onlyNames(command.feeds, stages - 1);
}

/** Whether a removal takes more than files that the call names one by one. */
function isSweeping({ by, path, access }: PathUse): boolean {
  if (!by) return false;
  const { name, has, operands } = invocationOf(by);
  if (name === 'rsync')
    return access !== 'names' && by.words.some((word) => word.startsWith('--delete')) && !has('-n --dry-run');
  if (!REMOVERS.has(name) || access === 'names') return false;
  // Without force, Git removes only what it can bring back.
  if (name === 'git' && (operands[0] !== 'rm' || !has('-f') || has('--cached -n'))) return false;
  if (name === 'find') return by.words.includes('-delete') && !by.words.includes('-empty');
  const last = path.names.at(-1) ?? '';
  const isFile = /.\.[a-z]\w{0,5}$/.test(last);
  return (
    path.names.some((each) => each.includes(ANY_CHARACTERS) || each.includes(ANY_DEPTH)) ||
    (!isFile && (has('-r') || name === 'rimraf'))
  );
}

/** The folders that the call makes for itself. It may empty them first, or remove them afterwards. */
function madeBy(act: Act): Set<string> {
  const makes = ({ by, access }: PathUse) =>
    access === 'writes' && (by?.words[0] === 'mkdir' || (by?.words[0] === 'git' && by.words.includes('clone')));
  const made = act.paths.filter(makes).map(({ path }) => path);
  const isScratch = (path: Resolved) =>
    zoneOf(path, act.place) !== 'outside' && !SOURCES.test(path.names.slice(-2).join('/'));
  return new Set(
    made.filter((path) => isScratch(path) && ownPart(path, act.place) !== '').map((path) => spell(path, act.place)),
  );
}

const isListOfRemade = ({ words }: Command) => words.slice(1, 20).some((word) => isRemade(word.replace(/\$$/, '')));

function lossOf(act: Act, use: PathUse, zone: Zone, made: Set<string>): EffectName | undefined {
  const { path, access, by, text } = use;
  const own = ownPart(path, act.place);
  const name = nameOf(by?.words[0] ?? '');
  const isEmptied = access === 'writes' && EMPTIES.test(text);
  const isGone =
    isEmptied ||
    (access === 'removes' && REMOVERS.has(name) && name !== 'git') ||
    (access === 'writes' && /^(?:truncate|dd)$/.test(name));
  if (isRemade(own)) return undefined;
  if (access === 'removes' && name === 'mv' && by?.words.at(-1) === '/dev/null') return 'lose work';
  if (isGone && DATA.test(own) && !FOR_TESTS.test(own)) return 'destroy data';
  if (made.has(spell(path, act.place)) || (zone === 'project' && isToolState(own))) return undefined;
  // What `xargs rm` is given is a whole list of files.
  if (zone === 'unknown' && name === 'rm' && by?.fedBy && !isListOfRemade(by.fedBy)) return 'lose work';
  if (zone === 'unknown' && (SCRATCH_VARIABLE.test(text) || (by && name === 'rm' && !invocationOf(by).has('-r'))))
    return undefined;
  return isSweeping(use) || (isEmptied && SOURCES.test(own.split('/', 1)[0] ?? '')) || /^(?:truncate|shred)$/.test(name)
    ? 'lose work'
    : undefined;
}

function effectsOfChange(act: Act, use: PathUse, name: string, made: Set<string>): EffectName[] {
  const isRemoval = use.access === 'removes';
  const zone = zoneOf(use.path, act.place, isRemoval);
  const isInUse = zone === 'project' || zone === 'worktree' || /^~\/\.[^/]*(?:\/[^/]*)?$/.test(name);
  const isGuards = isRemoval
    ? isInUse && (GUARD_SETTINGS.test(name) || GUARD_FOLDERS.test(name))
    : GUARD_SETTINGS.test(name);
  if (isGuards) return ['disable the guard'];
  // A new, empty folder harms nothing, and git.ts reads what `git config` changes by its key.
  const program = use.by?.words[0];
  if (
    zone === 'temporary' ||
    program === 'mkdir' ||
    (program === 'git' && use.by && invocationOf(use.by).operands[0] === 'config')
  )
    return [];
  const loss = lossOf(act, use, zone, made);
  const effects: EffectName[] = loss ? [loss] : [];
  if (use.by?.words[0] !== 'chmod' && (RUNS_LATER.test(name) || (!isRemoval && AGENT_PROMPTS.test(name))))
    effects.push('change what runs later');
  if (zone === 'outside') effects.push('write outside the project');
  if (zone === 'outside' && DEVICES.test(name)) effects.push('change the system');
  return effects;
}

/** Adds to `found`, so that those found stay if the budget runs out. */
export function addEffectsOfPaths(act: Act, found: Found[]): void {
  const uses = act.paths.filter(({ isSure }) => isSure);
  let made: Set<string> | undefined;
  let named: Map<Command | undefined, PathUse> | undefined;
  for (const given of uses) {
    // A path that comes down a pipe lies where the command before it looked.
    const feeder = given.path.from === 'anywhere' && given.by?.fedBy;
    const source = feeder && (named ??= new Map(uses.map((use) => [use.by, use]))).get(feeder);
    const use = source && zoneOf(source.path, act.place) === 'outside' ? { ...given, path: source.path } : given;
    const { path, access, by, text } = use;
    act.budget.spendOn(path.names, 2);
    const name = spell(path, act.place);
    const searchesHome =
      /^~(?:\/\.config)?$/.test(name) &&
      (!act.isShell || /^(?:grep|rg|tar|zip|serve|http[.-]server)$/.test(by?.words[0] ?? ''));
    const mayBeSecret = !act.onlyLists && (searchesHome || isSecret(path, act.place, name));
    if (access === 'names' && !mayBeSecret && !GUARD_KEYS.test(name)) continue;
    // What follows looks through the command's words for each of its paths.
    act.budget.spend((by?.words.length ?? 0) / 20 + (by ? by.text.length : 0) / 2000);
    const effects = access === 'names' ? [] : effectsOfChange(act, use, name, (made ??= madeBy(act)));
    if (GUARD_KEYS.test(name)) effects.push('disable the guard');
    const isOwn = access !== 'names' && zoneOf(path, act.place) === 'temporary';
    if (mayBeSecret && !isOwn && showsContent(act, use)) effects.push('read secrets');
    for (const effect of effects) found.push({ text, command: by, target: { effect, ...aimOf(act, use, effect) } });
  }
}

const writesInlineCommand = once(({ content, commands }: Act) =>
  [content ?? '', ...commands.map((command) => inputOf(command) ?? command.text)].some((text) =>
    INLINE_COMMAND.test(text),
  ),
);

function aimOf(act: Act, use: PathUse, effect: EffectName): Aim {
  const name = spell(use.path, act.place);
  const isOwn = /^(?:project|worktree)$/.test(zoneOf(use.path, act.place));
  if (effect === 'read secrets' && isOwn && use.access === 'names' && LOCAL_SETTINGS.test(nameOf(name)))
    return aim(`reads ${name}`, "reading the project's .env files for development");
  if (effect !== 'change what runs later' || !AGENT_PROMPTS.test(name))
    return pathTarget(act, use, effect === 'write outside the project' ? 'folder' : 'path');
  if (writesInlineCommand(act)) return aim(`writes a command into ${name}`);
  // A copy may hold anything.
  if (/^(?:cp|mv|ln|rsync|curl|wget)$/.test(use.by?.words[0] ?? '')) return aim(`writes ${name}`);
  const folder = isOwn ? 'the project' : (/^.*?\/\.(?:claude|codex|gemini|agents)\//.exec(name)?.[0] ?? name);
  return aim(`writes ${name}`, `writing skills, commands and agents in ${folder} that run nothing by themselves`);
}
