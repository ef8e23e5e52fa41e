// Which folders are worktrees of one repository, going by where the usual tools put them.

/** Many repositories lie in such a folder, so it is none itself. */
const HOLDS_MANY =
  /^(?:[a-z]:)?(?:\/(?:home|Users)(?:\/[^/]*)?|\/[^/]*)?$|\/(?:code|src|dev|git|work|repos\w*|projects|workspaces?|developer)$/i;

/** `shop/.claude/worktrees/x`, `shop/.worktrees/x`, `shop.worktrees/x` and `shop-wt-x`. */
const BY_REPOSITORY = /^(.*?[^/._-])(?:\/(?:\.claude\/|\.)worktrees\/|[._-]+worktrees\/|-wt-)[^/]/;
/** A tool's own folder, with one folder for each repository: `~/.cursor/worktrees/shop/x`. */
const BY_TOOL =
  /^(.*?\/(?:\.(?:warp|cursor|superset)\/worktrees|\.claude-worktrees|conductor\/workspaces)\/[^/]+)\/[^/]/;
/** The same in a folder of the user's: `~/worktrees/shop/x`. */
const BY_NAME = /^(.*?\/\.?worktrees\/[^/]+)\/[^/]/;
/** Codex has a folder for each task, with the repository's name inside. */
const BY_TASK = /^(.*?\/\.codex\/worktrees\/)[^/]+(\/[^/]+)/;

/** The same text for each path in a worktree of one repository, and undefined for a path in no worktree. */
export function repositoryOfWorktree(given: string): string | undefined {
  if (given.length > 1000 || !/work(?:tree|space)s|-wt-/.test(given)) return undefined;
  const path = given.replaceAll('\\', '/');
  const task = BY_TASK.exec(path);
  if (task) return task.slice(1).join('*');
  const folder = BY_TOOL.exec(path)?.[1] ?? BY_REPOSITORY.exec(path)?.[1];
  return folder === undefined || HOLDS_MANY.test(folder) ? BY_NAME.exec(path)?.[1] : folder;
}

/** What an approval for the project is bound to. */
export const projectOf = (cwd: string | undefined): string | undefined =>
  cwd && (repositoryOfWorktree(cwd) ?? cwd.replaceAll('\\', '/'));
