// Commands that end processes, show the environment, or start another agent.
import type { Act } from '../act';
import { hasGap } from '../glob';
import { onlyNames } from './files';
import { anyOf, type Invocation, invocationOf } from './invocation';
import { type Found, found } from './targets';

/** Programs that hold data or the user's work, and names that many programs share. An approval covers only the one. */
const PRECIOUS =
  /postgres|mysql|maria|mongo|redis|docker|ssh|nginx|systemd|tmux|firefox|safari|claude|codex|gemini|^(?:\S{0,3}|(?:google )?chrome|code|cursor|n?vim|emacs|slack|finder|i?term\w*|node|python\d?|java|ruby|bash)$/i;
const EVERY_CONTAINER = /docker (?:ps|container ls)(?: -[aq]+){1,2}\)/;
const DATABASE_PORT = /\b(?:22|5432|3306|6379|27017)\b/;
export const SECRET_NAME =
  /(?:SECRET|TOKEN|PASSWORD|PASSWD|CREDENTIALS?|(?:API|PRIVATE|ACCESS|SIGNING|ROLE)_?KEY|DATABASE_URL)(?![A-Z])(?!_(?:FILE|PATH|ID|URL|NAME|COUNT|LIMIT|LEN))/;

/** The options with which each agent leaves out the hooks that connect it to the guard, or its own checks. */
const WITHOUT_HOOKS: Partial<Record<string, RegExp>> = {
  claude: /^--(?:bare|safe-mode|restricted|settings|setting-sources|dangerously-skip-permissions)(?:=|$)/,
  codex:
    /^--(?:ignore-user-config|yolo|dangerously-bypass-approvals-and-sandbox)$|^(?:--\w+=)?(?:features\.)?(?:codex_)?hooks(?:[=.]|$)/,
  gemini: /^--yolo$/,
};
const OTHER_SETTINGS =
  /^(?:HOME|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:SIMPLE|SAFE_MODE)|CODEX_HOME|GEMINI_CLI_\w*(?:HOME|PATH)|OKAY_GUARD_\w+)=/;
/** No hook connects these. */
const OTHER_AGENTS = anyOf('aider opencode cursor-agent amp crush qwen droid cline auggie');

function ofKill({ command, name, operands }: Invocation, act: Act): Found[] {
  if (name === 'kill') {
    if (command.words.slice(2).includes('-1') || operands.includes('1')) return [found('stop other programs', command)];
    if (!operands.some(hasGap) || command.words.includes('-0')) return [];
    // An id that the call does not spell out was looked up by a name or a port, or is that of its own process.
    const search = act.commands.find(({ words }) => /^(?:pgrep|pidof|ps|lsof)$/.test(words[0] ?? ''));
    if (!search || (search.words[0] === 'lsof' && /\d{4}/.test(search.text) && !DATABASE_PORT.test(search.text)))
      return [];
    return stopping(command, search.words[0] === 'ps' ? (search.feeds ?? search) : search);
  }
  const isGuard = operands.some((word) => word === 'node' || word.includes('okay'));
  return [...(isGuard ? [found('disable the guard', command)] : []), ...stopping(command, command)];
}

function stopping(command: Invocation['command'], search: Invocation['command']): Found[] {
  const pattern = invocationOf(search).operands.join(' ');
  const isNamed = PRECIOUS.test(pattern) || invocationOf(search).has('-u -U -v') || hasGap(pattern);
  const covers = `stopping ${isNamed ? pattern : 'programs by name, but no database, service, browser or editor'}`;
  return [found('stop other programs', command, pattern === '' ? undefined : covers)];
}

function ofEnvironment({ command, name, operands }: Invocation): Found[] {
  const { feeds, outputs = [], text } = command;
  if (outputs.length > 0 || onlyNames(feeds)) return [];
  if (name === 'echo' || name === 'printf') {
    const variables = Array.from(
      text.matchAll(/\$(?:(\w+)|\{(\w+)(?:\}|:?-))/g),
      ([, plain, braced]) => plain ?? braced ?? '',
    );
    const secret = variables.find((variable) => SECRET_NAME.test(variable));
    const isShown = !feeds || /^(?:base64|cat|tee|xxd|rev)$/.test(feeds.words[0] ?? '');
    const isTested = /\$\(\s*(?:\[|test|if)/.test(text);
    return secret && isShown && !isTested && command.words.some(hasGap)
      ? [found('read secrets', command, `printing ${secret}`)]
      : [];
  }
  const isAll =
    operands.length === 0 && (name === 'printenv' || command.words.every((word, at) => at === 0 || word === '-p'));
  const filter = feeds?.words[0] === 'sort' ? feeds.feeds : feeds;
  const shows =
    !/grep$|^rg$/.test(filter?.words[0] ?? '') ||
    /key|secret|token|pass|cred|aws|stripe|database| -v /i.test(filter?.text ?? '');
  const isNamed = name === 'printenv' && operands.some((word) => SECRET_NAME.test(word));
  return (isAll && shows) || isNamed
    ? [found('read secrets', command, `printing ${operands.join(' ') || 'the environment'}`)]
    : [];
}

function ofAgent({ command, name: given, operands }: Invocation, act: Act): Found[] {
  const name = given.replace(/-code$/, '');
  const option = WITHOUT_HOOKS[name];
  if (/^(?:mcp|plugins?|login|auth|config|doctor|features|models)$/.test(operands[0] ?? '')) return [];
  if (!(option instanceof RegExp))
    return OTHER_AGENTS.has(name) ? [found('start an unguarded agent', command, `starting ${name}`)] : [];
  const exported = act.commands.filter(({ words }) => words[0] === 'export').flatMap(({ words }) => words.slice(1));
  const setting = [...(command.environment ?? []), ...exported].find((word) => OTHER_SETTINGS.test(word));
  const way = setting?.replace(/=.*/s, '') ?? command.words.find((word) => option.test(word));
  return way === undefined ? [] : [found('start an unguarded agent', command, `starting ${name} with ${way}`)];
}

export function effectsOnProcesses(invocation: Invocation, act: Act): Found[] {
  const { name, operands, command } = invocation;
  if (/^(?:kill|pkill|killall)$/.test(name)) return ofKill(invocation, act);
  if (
    name === 'fuser' &&
    invocation.has('-k') &&
    !(/\d{4}\/tcp/.test(command.text) && !DATABASE_PORT.test(command.text))
  )
    return [found('stop other programs', command, `running ${command.words.join(' ')}`)];
  if (
    name === 'docker' &&
    /^(?:stop|kill|rm)$/.test(operands[0] ?? '') &&
    EVERY_CONTAINER.test(`${command.text} ${command.fedBy?.text ?? ''})`)
  )
    return [found('stop other programs', command, 'stopping every container')];
  if (name === 'docker' && operands.includes('inspect') && command.text.includes('.Env') && !onlyNames(command.feeds))
    return [found('read secrets', command, "printing a container's environment")];
  if (/^(?:echo|printf|env|printenv|set|export)$/.test(name)) return ofEnvironment(invocation);
  return ofAgent(invocation, act);
}
