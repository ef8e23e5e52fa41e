// The effects of a call, as `does` names them. Each file beside this one knows one kind of command.
import type { EffectName } from '../../call/effects';
import { UNTOLD } from '../../call/target';
import { Act, type Command, type Directory } from '../act';
import { hasGap } from '../glob';
import { resolvePath } from '../paths';
import { ScriptReader } from '../script';
import { destroysData, effectOfStatements, isThrowaway } from './databases';
import { type Handover, handoverOf } from './elsewhere';
import { addEffectsOfPaths, onlyNames } from './files';
import { effectsOfGit } from './git';
import { inlineCodeOf, readCode } from './inline-code';
import { anyOf, type Invocation, invocationOf, type Matched } from './invocation';
import { KNOWN_COMMANDS } from './known-commands';
import { coverOfReading, effectsOnNetwork, isLoopback } from './network';
import { effectsOnProcesses } from './processes';
import { aim, type Found, found, printable } from './targets';
import { effectOfVerbs, isService, onlyLooks, scriptsOf } from './verbs';

const REHEARSAL =
  /^(?:--?(?:dry-?run|dryRun|what-?if|noop|simulate|pretend|check|preview|help|snapshot|syntax-check)(?:=(?!false|none).*)?|DRY_?RUN=(?:1|true))$/;
/** The options that say where a command acts. An approval for one place does not cover another. */
const WHERE = '--context --namespace -n --app -a --env --stage --profile --project --repo -R --stack --registry --host';
const GRAVE = /^--(?:prod|production|live|admin|force|all)$/;
/** What differs each time that the same thing is done. An address such as 10.0.0.1 is no version. */
const VERSION = /(?<![\w.])v?\d+\.\d+\.\d+(?:-[a-z]+\.?\d*)?$/;
const PROSE = /^--(?:message|notes|title|description|comment)$/;
const OWN_CLUSTER = /^(?:kind-|k3d-|minikube|docker-desktop|orbstack|colima|rancher-desktop)/;
/** Half of all commands. Only their paths can have effects. */
const EVERYDAY = anyOf('cd ls cat head tail grep rg sed wc sort find mkdir jq');
const MOST_DEPTH = 4;

/** What counts in a container's own files. The rest of them are made again with it. */
const IN_A_CONTAINER = /^(?:destroy data|deploy|publish|affect|read secrets|send data|hide)/;
const FAR_AWAY = { cwd: '/the directory there', home: '/root' };

function isRehearsal({ command, name, has }: Invocation): boolean {
  const { words, environment = [] } = command;
  const asksHelp = /^(?:-h|help|--version)$/.test(words.at(-1) ?? '') && !/^(?:shutdown|halt)$/.test(name);
  return (
    asksHelp ||
    words.some((word) => REHEARSAL.test(word)) ||
    environment.some((word) => REHEARSAL.test(word)) ||
    (name === 'make' && has('-n')) ||
    (name.startsWith('apt') && has('-s'))
  );
}

/** The command as far as an approval holds to it: all but its versions and prose, or a wide row's words and where they act. */
function coverOf({ command, name, values }: Invocation, row?: Matched<unknown>): string {
  const environment = (command.environment ?? []).filter((word) =>
    /^\w*(?:ENV|PROFILE|CONTEXT|CONFIG|STAGE|HOST|URL|REPO)=/.test(word),
  );
  const words = row?.isWide
    ? [
        name,
        ...row.words,
        ...command.words.filter((word) => GRAVE.test(word)),
        ...values(WHERE).map((where) => `in ${where}`),
      ]
    : command.words.map((word, at) => (PROSE.test(command.words[at - 1] ?? '') ? '*' : word.replace(VERSION, '*')));
  return `running ${[...environment, ...words].join(' ')}`;
}

/** By the tables or, where they have no row, by its statements and verbs. */
function ofProgram(invocation: Invocation, isScript = false): Found[] {
  const { command, values } = invocation;
  const rows = KNOWN_COMMANDS.match(invocation);
  const isLocal =
    isService(invocation) &&
    values('--endpoint-url --context --kube-context').some((place) => OWN_CLUSTER.test(place) || isLoopback(place));
  const showsNames =
    invocation.operands[0] === 'get' &&
    (onlyNames(command.feeds) || /^(?:name|wide)$/.test(values('-o --output')[0] ?? ''));
  if (isLocal || showsNames || rows.some(({ value }) => value === undefined)) return [];
  const read = rows.length > 0 ? undefined : (effectOfStatements(invocation) ?? effectOfVerbs(invocation, isScript));
  const effects = [
    ...rows.flatMap((row) => (row.value ? found(row.value, command, coverOf(invocation, row)) : [])),
    ...(read ? [found(read, command, coverOf(invocation))] : []),
  ];
  if (effects.length === 0) return isScript ? [] : scriptsOf(invocation).flatMap((script) => ofProgram(script, true));
  return effects.filter(
    ({ target }) => target.effect !== 'destroy data' || isService(invocation) || !isThrowaway(invocation),
  );
}

class EffectReader {
  constructor(
    private readonly act: Act,
    private readonly depth = 0,
  ) {}

  read(): Found[] {
    const { act } = this;
    const effects: Found[] = [];
    act.withinBudget(() => {
      for (const command of act.commands) {
        // Some commands are read together with the others, as `kill` is with `pgrep`.
        act.budget.spend(1 + act.commands.length / 100);
        for (const effect of this.ofCommand(command)) effects.push(effect);
      }
      addEffectsOfPaths(act, effects);
      if (act.typed !== undefined) effects.push(...this.ofTyped(act.typed));
    });
    for (const text of act.addresses.flatMap((each) => each.match(/https?:\/\/\S+/gi)?.slice(0, 100) ?? [])) {
      if (!isLoopback(text))
        effects.push({
          text,
          target: { effect: 'use the network', ...aim(`opens ${text}`, coverOfReading(text)) },
        });
    }
    if (act.untold !== undefined)
      effects.push({ text: act.untold, target: { effect: UNTOLD, shown: printable(act.untold), reach: 'untold' } });
    return effects;
  }

  /** Reads a command that this call starts in some way that the shell does not see. */
  private inner(
    command: string | string[],
    from: Directory[],
    place = this.act.place,
    outer?: Command,
  ): [Found[], Act] {
    const act = new Act(place, this.act.budget);
    act.isShell = true;
    if (this.depth >= MOST_DEPTH) act.cannotTell('commands that are nested too deep to follow');
    else if (command.length > 0) new ScriptReader(act).read(command, from);
    const last = act.commands.at(-1);
    if (last && outer) Object.assign(last, { input: last.input ?? outer.input, fedBy: last.fedBy ?? outer.fedBy });
    return [new EffectReader(act, this.depth + 1).read(), act];
  }

  /** Text for a running program may be a command, a statement, or only an answer. */
  private ofTyped(text: string): Found[] {
    const [effects] = this.inner(text, [{ path: resolvePath('.', this.act.place), isSure: true }]);
    if (destroysData(text)) effects.push({ text, target: { effect: 'destroy data', ...aim(text) } });
    return effects.filter(({ target }) => target.effect !== UNTOLD);
  }

  private ofCommand(command: Command): Found[] {
    if (EVERYDAY.has(command.words[0] ?? '')) return [];
    const invocation = invocationOf(command);
    const { name } = invocation;
    if (/^(?:sudo|doas|su|pkexec)$/.test(name)) return this.asAdministrator(command);
    if (command.isWrapper || EVERYDAY.has(name)) return [];
    const handover = handoverOf(invocation);
    if (handover) return this.ofHandover(command, handover);
    if (isRehearsal(invocation)) return [];
    if (name === 'git') return effectsOfGit(invocation, this.act);
    const sent = effectsOnNetwork(invocation, this.act);
    const own = ofProgram(invocation);
    return [...sent, ...own, ...effectsOnProcesses(invocation, this.act), ...this.ofScript(invocation)];
  }

  private asAdministrator(command: Command): Found[] {
    const { commands } = this.act;
    const inner = command.isWrapper ? commands[commands.indexOf(command) + 1] : undefined;
    const looks = inner ? onlyLooks(invocationOf(inner)) && !inner.outputs?.length : invocationOf(command).has('-l -v');
    return looks ? [] : [found('change the system', command, `running ${command.words.join(' ')}`)];
  }

  /** A script that is in sight: given inline, or written by this call and then run. */
  private ofScript(invocation: Invocation): Found[] {
    const { command, name, operands } = invocation;
    const isShell = /^(?:ba|z|da)?sh$|^source$/.test(name);
    const file = isShell || /^(?:python|node|ruby|tsx|bun)/.test(name) ? operands[0] : command.words[0];
    const writer = file?.includes('.') ? this.writers().get(file.replace(/^\.\//, '')) : undefined;
    const source = writer ?? inlineCodeOf(invocation) ?? scriptsOf(invocation).map(inlineCodeOf).find(Boolean);
    if (source === undefined) return [];
    this.act.budget.spendOn([source, source]);
    if (writer !== undefined && (isShell || file?.endsWith('.sh'))) return this.inner(source, command.directories)[0];
    const { effects, commands } = readCode(source);
    const ran = commands.flatMap((each) => this.inner(each, command.directories)[0]);
    return [
      ...effects.map((effect) => found(effect, command)),
      ...ran.filter(({ target }) => target.effect !== UNTOLD),
    ];
  }

  private written?: Map<string, string>;

  /** The text of each file that the call writes from a here-document. */
  private writers(): Map<string, string> {
    return (this.written ??= new Map(
      this.act.commands.flatMap(({ input, outputs = [] }) =>
        typeof input === 'object' ? outputs.map((file) => [file.replace(/^\.\//, ''), input.text] as const) : [],
      ),
    ));
  }

  private ofHandover(command: Command, { command: given, to, name }: Handover): Found[] {
    if (to === 'terminal')
      return this.inner(given, command.directories)[0].filter(({ target }) => target.effect !== UNTOLD);
    const [effects, act] = this.inner(given, [{ path: resolvePath('.', FAR_AWAY), isSure: true }], FAR_AWAY, command);
    const isFile = ({ command: by }: Found) => /^(?:rm|find|truncate|shred)$/.test(by?.words[0] ?? '');
    const there = effects.flatMap((each): Found[] => {
      const { target } = each;
      const effect = target.effect === 'lose work' ? 'destroy data' : target.effect;
      const counts =
        to === 'computer'
          ? effect !== 'disable the guard' && effect !== 'write outside the project'
          : IN_A_CONTAINER.test(effect) && !(to === 'fresh' && (isFile(each) || effect === UNTOLD));
      if (!counts) return [];
      if (effect === UNTOLD) return [each];
      return [found(effect as EffectName, command, 'covers' in target ? `${target.covers} on ${name}` : undefined)];
    });
    const looks =
      act.commands.length > 0 &&
      act.paths.every(({ access }) => access === 'names') &&
      act.commands.every((each) => each.isWrapper || onlyLooks(invocationOf(each)));
    if (to !== 'computer' || (looks && !command.fedBy && !command.input && !hasGap(name))) return there;
    return [...there, found('reach another computer', command, `running commands on ${name}`)];
  }
}

/** A call's effects are worked out once, however many rules ask. */
export const effectsOf = (act: Act): Found[] => (act.effects ??= new EffectReader(act.copy()).read());
