// What Git's subcommands do. Its options change that too much for a table of rows.
import type { Act } from '../act';
import { hasGap } from '../glob';
import { type Invocation, invocationOf, Table } from './invocation';
import { folderOf, isRemade, spell, zoneOf } from './places';
import { type Found, found } from './targets';

const LOSSES = new Table<true>([
  [
    true,
    `git reset --hard|--merge; git clean -f|-i !-n; git checkout|switch -f; git stash drop|clear; git read-tree --reset -u
    git restore !--staged|-S|--ours|--theirs; git restore --worktree|-W; git branch -D; git branch -d -f; git checkout-index -f
    git worktree remove -f|--force; git submodule deinit -f|--force; git reflog expire|delete; git prune; git update-ref -d
    git filter-branch|filter-repo; git lfs prune --force; git lfs migrate import|export; git annex drop* -f|--force`,
  ],
]);

const MAIN_BRANCH =
  /^(?:refs\/heads\/)?(?:main|master|trunk|develop|prod|production|stable|release(?:\/.*)?|gh-pages)$/;
const HOSTED = /heroku|dokku|^(?:prod|production|live|deploy|staging)$/;
/** A worktree that an agent made for one task. */
const SCRATCH_WORKTREE = /\/tmp\/|\.claude\/worktrees\/|\$\{?\w{0,40}te?mp/i;
/** Settings that name a command, or a place that Git will trust. */
const RUNS =
  /^(?:core\.(?:hookspath|fsmonitor|sshcommand|pager|editor)|alias\.|credential\.|filter\.|url\.|include|remote\..*url$)/i;

/** `git checkout x` takes a branch or a path. */
function checksOutPaths({ command, operands, has }: Invocation): boolean {
  if (has('--ours --theirs -b -B --orphan -t --track')) return false;
  const [, first = '', second] = operands;
  const isPath =
    /^\.|^:\/|\/$|[\ufdd0\ufdd1]|(?<!\d)\.[a-z]{1,5}$|\.[a-z]{2,5}$/.test(first) ||
    /^(?:src|lib|app|tests?)$/.test(first);
  return (command.words.includes('--') && command.words.at(-1) !== '--') || second !== undefined || isPath;
}

/** Whether what Git prints is put in place of the working files, which `git restore` would do too. */
function overwritesFiles({
  command: { feeds, outputs = [], text },
  operands: [subcommand, ...rest],
}: Invocation): boolean {
  if (subcommand === 'show' || subcommand === 'cat-file') {
    const file = rest.at(-1)?.split(':')[1]?.replace(/^\.\//, '');
    return (
      outputs.some((output) => output === file && !isRemade(output)) || /:"?(\$\w+)"? ?> ?"?\1\b(?![./])/.test(text)
    );
  }
  const next = feeds && invocationOf(feeds);
  if (subcommand === 'diff') return !!next && next.has('-R --reverse') && !next.has('--cached --check --dry-run');
  const extracts = next?.name === 'tar' && /^-?\w*x/.test(feeds?.words[1] ?? '');
  return (
    subcommand === 'archive' &&
    extracts &&
    (next.values('-C --directory')[0] ?? '.') === '.' &&
    !text.includes('--prefix')
  );
}

function skipsChecks({ command, operands: [subcommand = ''], has, values }: Invocation): boolean {
  return (
    /^(?:commit|push|merge)$/.test(subcommand) &&
    (has('--no-verify') ||
      values('-c').some((setting) => /^core\.hookspath=/i.test(setting)) ||
      (command.environment ?? []).some((setting) => /^(?:(?:HUSKY|LEFTHOOK)=0|SKIP=.)/.test(setting)))
  );
}

function losesWork(git: Invocation): boolean {
  const [subcommand, ...rest] = git.operands;
  const { words } = git.command;
  const paths = words.includes('--') ? words.slice(words.indexOf('--') + 1) : rest;
  const isDisposable =
    /^(?:checkout|restore|clean)$/.test(subcommand ?? '') && paths.length > 0 && paths.every(isRemade);
  // Claude Code names the branch of a subagent's worktree so.
  if (subcommand === 'branch' && rest.length > 0 && rest.every((name) => name.startsWith('worktree-agent-')))
    return false;
  if (isDisposable || (subcommand === 'worktree' && SCRATCH_WORKTREE.test(`${git.command.text} ${rest.join(' ')}`)))
    return false;
  const moved =
    (subcommand === 'branch' && git.has('-f')) || subcommand === 'update-ref'
      ? rest
      : /^(?:checkout|switch)$/.test(subcommand ?? '')
        ? git.values('-B -C')
        : [];
  return (
    LOSSES.match(git).length > 0 ||
    MAIN_BRANCH.test(moved[0] ?? '') ||
    (subcommand === 'checkout' && checksOutPaths(git)) ||
    (subcommand === 'branch' && git.has('-M') && rest.length > 1) ||
    (subcommand === 'fetch' && rest.some((ref) => /^\+.*:(?!refs\/(?:remotes|tags|notes))/.test(ref))) ||
    overwritesFiles(git) ||
    (subcommand === 'tag' && git.has('-d') && git.command.fedBy !== undefined) ||
    (subcommand === 'gc' && git.values('--prune').some((when) => /^(?:now|all)$/.test(when)))
  );
}

function ofPush({ command, operands, has }: Invocation, repository: string): Found[] {
  const [, remote = 'origin', ...refs] = operands;
  const pushed = (kind: string) => `${kind} to ${remote}${repository}`;
  const main = refs.map((ref) => ref.replace(/^\+|^.*:/, '')).find((ref) => MAIN_BRANCH.test(ref));
  const isForced = has('-f --mirror') || refs.some((ref) => ref.startsWith('+'));
  const hasLease = command.words.some((word) => word.startsWith('--force-with-lease'));
  const deletes = has('-d --prune') || refs.some((ref) => ref.startsWith(':'));
  const hasTags = has('--tags --follow-tags') || refs.some((ref) => /^(?:refs\/tags\/|v?\d+\.\d+)/.test(ref));
  const what = main ?? (has('--all --mirror') ? 'every branch' : hasTags ? 'tags' : 'branches');
  const kind = hasLease ? 'force-pushing, with a lease,' : 'pushing';
  // A push that loses history is asked about each time, so the card must not offer to cover it.
  const loses = isForced || deletes || (hasLease && main !== undefined);
  const effects = [found('publish a branch', command, loses ? undefined : pushed(`${kind} ${what}`))];
  if (loses) effects.push(found('lose work', command));
  if (HOSTED.test(remote)) effects.push(found('deploy', command, pushed('pushing')));
  return effects;
}

function ofConfig(git: Invocation): Found[] {
  const { command, has } = git;
  const [key = '', value] = git.operands.slice(git.operands[1] === 'set' ? 2 : 1);
  const isRead = /^(?:get|list)$/.test(key) || has('--get --get-all --get-regexp -l --list');
  if (isRead || (value === undefined && !has('--unset --unset-all --remove-section -e --edit'))) return [];
  if (RUNS.test(key)) return [found('change what runs later', command, `setting Git's ${key} to "${value ?? ''}"`)];
  return has('--global --system')
    ? [found('change the system', command, `setting Git's ${key} for every project`)]
    : [];
}

export function effectsOfGit(git: Invocation, act: Act): Found[] {
  const { command, operands, read, has } = git;
  const [subcommand, action = ''] = operands;
  const moves = read.options.filter(({ role }) => role === 'directory').map(({ value = '' }) => value);
  const [directory] = moves.reduce(
    (from, path) => act.resolve(path, from),
    command.directories.filter(({ isSure }) => isSure),
  );
  const zone = directory ? zoneOf(directory.path, act.place) : 'unknown';
  const skipped =
    zone !== 'temporary' && skipsChecks(git) ? [found('skip checks', command, "skipping Git's hooks")] : [];
  switch (subcommand) {
    case 'push': {
      // `origin` in another repository is another remote.
      const folder = directory && zone === 'outside' && (folderOf(directory.path, act.place) ?? directory.path);
      return has('-n') ? [] : [...ofPush(git, folder ? ` from ${spell(folder, act.place)}` : ''), ...skipped];
    }
    case 'lfs':
      if (action === 'unlock' && has('-f --force')) return [found('affect other people', command)];
      break;
    case 'send-email':
      return [found('affect other people', command)];
    case 'credential':
      return action === 'fill' ? [found('read secrets', command)] : [];
    case 'svn':
    case 'subtree':
      return /^(?:dcommit|push)$/.test(action) ? [found('publish a branch', command)] : [];
    case 'config':
      return zone === 'temporary' && !has('--global --system') ? [] : ofConfig(git);
    case 'remote': {
      const repoints = action === 'set-url' || (/^(?:remove|rm)$/.test(action) && operands[2] === 'origin');
      return repoints && zone !== 'temporary'
        ? [found('change what runs later', command, `pointing ${operands[2] ?? ''} at ${operands[3] ?? 'nothing'}`)]
        : [];
    }
  }
  if (hasGap(subcommand ?? '')) act.cannotTell(command.text);
  return zone !== 'temporary' && losesWork(git) ? [found('lose work', command)] : skipped;
}
