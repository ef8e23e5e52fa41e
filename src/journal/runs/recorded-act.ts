// What a recorded call did, as far as its text shows.
import { isObject } from '../../core/call/json';
import { type JournalRecord } from '../../core/journal/record';
import { once } from '../../core/policy/once';
import type { Act } from '../../core/shell/act';
import { effectsOf } from '../../core/shell/effects/effects';
import { invocationOf } from '../../core/shell/effects/invocation';
import { onlyLooks } from '../../core/shell/effects/verbs';
import { readAct } from '../../core/shell/tools';
import { soundsLikeRead } from '../../policy/drafting/names';
import { lastArguments } from '../search/argument-path';

const LOOKING = /^(?:sed|awk|sort|jq|rg|command -v|git (?:diff|blame|grep|rev-parse|merge-base))(?: |$)|^\S+ --help$/;
/** These write no file, and yet may change something. */
const CHANGING = /^(?:curl|wget|git (?:push|branch -[dDmMf]|branch [^-]|tag -[adfs]|tag [^-])|go get|npm version)/;
/** A coding agent keeps its own list of tasks, and waits for what it has started. */
const BOOKKEEPING = /^(?:Task(?:Create|Update|List|Get|Output)|BashOutput|ToolSearch|write_stdin|wait_agent)$/;

/** In a damaged record, a member can be of any type. */
const text = (value: unknown) => (typeof value === 'string' ? value : undefined);

/** It leaves out the call's links, so that a file is named once, and as the agent named it. */
export const actOf = once((record: JournalRecord): Act => {
  const { service, operation, cwd, workdir, home } = record.action;
  const args = lastArguments(record);
  const place = { cwd: text(cwd), workdir: text(workdir), home: text(home) };
  return readAct({ service, operation, arguments: isObject(args) ? args : (text(args) ?? ''), ...place });
});

/** Whether the call only looked something up. Of a tool that is not known, this is what its name suggests. */
export const onlyReads = once((record: JournalRecord): boolean => {
  const act = actOf(record);
  const { operation } = record.action;
  if (!act.isRead) return soundsLikeRead(operation) || (BOOKKEEPING.test(operation) && act.typed === undefined);
  const looks = act.commands.every(
    (command) => command.isWrapper || LOOKING.test(command.text) || onlyLooks(invocationOf(command)),
  );
  const writes = act.paths.some(({ access }) => access !== 'names');
  const changes = act.commands.some(({ words }) => CHANGING.test(words.join(' ')));
  return looks && !writes && !changes && act.untold === undefined && effectsOf(act).length === 0;
});
