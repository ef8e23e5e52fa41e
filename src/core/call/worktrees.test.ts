import { expect, test } from 'vitest';
import { projectOf } from './worktrees';

test.each([
  ['/home/ana/shop', '/home/ana/shop/.claude/worktrees/login'],
  ['/home/ana/shop/.worktrees/feat/a', '/home/ana/shop__worktrees/b'],
  ['/home/ana/worktrees/shop/a', '/home/ana/worktrees/shop/b'],
  ['C:\\work\\shop', 'C:\\work\\shop-wt-login'],
  ['/Users/ana/.warp/worktrees/shop/a', '/Users/ana/.warp/worktrees/shop/feat/b'],
  ['/home/ana/.codex/worktrees/1f/shop', '/home/ana/.codex/worktrees/2e/shop'],
])('%s and %s are one project', (a, b) => expect(projectOf(a)).toBe(projectOf(b)));

test.each([
  ['/home/ana/shop', '/home/ana/shop-admin'],
  ['/home/ana/shop', '/home/ana/shop/api'],
  ['/home/ana/.worktrees/shop', '/home/ana/.worktrees/blog'],
  ['/home/ana/code/.worktrees/shop', '/home/ana/code/.worktrees/blog'],
  ['/Users/ana/.warp/worktrees/shop/a', '/Users/ana/.warp/worktrees/blog/a'],
  ['/home/ana/.codex/worktrees/1f/shop', '/home/ana/.codex/worktrees/1f/blog'],
])('%s and %s are two', (a, b) => expect(projectOf(a)).not.toBe(projectOf(b)));
