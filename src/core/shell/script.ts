// Walks a bash script, and notes every command that it could run, whether or not a condition stands before it.
import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import { type Act, type Directory, isStream } from './act';
import { TooLong } from './budget';
import { type Call, FIRST_VARIABLES, readCommand } from './commands';
import { ANY_TEXT, ANY_WORDS, hasGap } from './glob';
import { after, always, ANYWHERE, assign, either, type Ends, keyOf, type State } from './state';
import { documentText, expand, expandWhole } from './words';
import { readFind } from './wrappers';

type Node<Type> = Extract<SyntaxNode, { type: Type }>;

const MOST_DEPTH = 200;
const MOST_TURNS = 16;

/** Bash runs a substitution in an array's index when it takes such a text as a number or a name. */
const LATENT_COMMAND = /^\w+\[[^\]]{0,20}(?:\$\(|`)/;

export class ScriptReader {
  private source = '';
  private depth = 0;
  private readonly functions = new Map<string, { body: SyntaxNode; source: string }>();

  constructor(readonly act: Act) {}

  /** Reads a script, or a command that is given as its words, in a new shell. */
  read(command: string | string[], directories: Directory[]): void {
    const state = { directories, variables: FIRST_VARIABLES, budget: this.act.budget };
    if (typeof command === 'string') this.script(command, state);
    else readCommand(this, { words: command, text: command.join(' ') }, state);
  }

  script(source: string, state: State): Ends {
    this.act.budget.spendOn([source]);
    // The parser goes over a text again for each substitution that it lies in, up to its own limit.
    if (source.length > 1000) this.act.budget.spend((source.split(/[$<>][({]/, 256).length * source.length) / 250);
    return this.within(source, parse(source), state);
  }

  private within(source: string, node: SyntaxNode, state: State): Ends {
    const outer = this.source;
    this.source = source;
    const ends = this.walk(node, state);
    this.source = outer;
    return ends;
  }

  private textOf({ pos, end }: SyntaxNode): string {
    return this.source.slice(pos, end);
  }

  private walk(node: SyntaxNode, state: State, piped?: string): Ends {
    this.act.budget.spend(0.5);
    if (++this.depth > MOST_DEPTH) throw new TooLong();
    const ends = this.step(node, state, piped);
    this.depth--;
    return ends;
  }

  private step(node: SyntaxNode, state: State, piped?: string): Ends {
    switch (node.type) {
      case 'Word':
        return always(node.parts ? this.children(node, state) : state);
      case 'Script':
        if (node.source !== undefined && node.source !== this.source) return this.within(node.source, node, state);
        if (node.errors?.[0]) this.act.cannotTell(`a command that does not parse (${node.errors[0].message})`);
        return this.sequence(node.commands, state);
      case 'CompoundList':
        return this.sequence(node.commands, state);
      case 'BraceGroup':
        return this.walk(node.body, state);
      case 'Statement': {
        const ends = this.walk(node.command, state);
        return node.background ? always(state) : ends;
      }
      case 'AndOr':
        return this.chain(node, state);
      case 'Pipeline':
        return this.pipeline(node, state);
      case 'Command':
        return this.command(node, state, piped);
      case 'Redirected':
        this.redirect(node.redirects, state, this.textOf(node));
        return this.walk(node.command, state);
      case 'If': {
        const { ok, failed } = this.walk(node.clause, state);
        const others = [...node.elif, ...(node.else ? [node.else] : [])];
        const rest = others.reduce((known, branch) => either(known, after(this.walk(branch, known))), failed);
        return always(either(after(this.walk(node.then, ok)), rest));
      }
      case 'For':
      case 'Select':
        return this.forLoop(node, state);
      case 'While':
      case 'ArithmeticFor':
        return this.loop(state, (start) => this.children(node, start));
      case 'Function':
        this.functions.set(node.name.value, { body: node.body, source: this.source });
        this.walk(node.body, state);
        return always(state);
      case 'Subshell':
      case 'Coproc':
      case 'CommandExpansion':
      case 'ProcessSubstitution':
      case 'ArithmeticCommandExpansion':
        if ('script' in node && !node.script) this.act.cannotTell(this.textOf(node));
        this.children(node, state);
        return always(state);
      default:
        this.notice(node, state);
        return always(this.children(node, state));
    }
  }

  /** What a piece of a word or of a test does, apart from the commands inside it. */
  private notice(node: SyntaxNode, state: State): void {
    const isLatent =
      (node.type === 'Transform' && node.operand.value === 'P') ||
      (node.type === 'SingleQuoted' && LATENT_COMMAND.test(node.value.slice(0, 200)));
    if (isLatent || node.type === 'Unknown') this.act.cannotTell(this.textOf(node));
    if (node.type === 'TestUnary' && !/^-[nzvot]$/.test(node.operator)) {
      const words = ['test', node.operator, expandWhole(node.operand, state)];
      const { directories } = state;
      this.act.reading = { words, text: this.textOf(node), directories, isCovered: false, isWrapper: false };
      this.act.use(words[2] ?? '', 'names', directories, this.textOf(node));
    }
  }

  /** Each child may or may not run. */
  private children(node: SyntaxNode, start: State): State {
    let state = start;
    forEachChild(node, (child) => {
      state = either(state, after(this.walk(child, state)));
    });
    return state;
  }

  private sequence(nodes: readonly SyntaxNode[], state: State): Ends {
    return nodes.reduce((ends, node) => this.walk(node, after(ends)), always(state));
  }

  private chain({ commands, operators }: Node<'AndOr'>, state: State): Ends {
    let ends = always(state);
    for (const [index, command] of commands.entries()) {
      const isOr = operators[index - 1] === '||';
      const next = this.walk(command, isOr ? ends.failed : ends.ok);
      if (index === 0) ends = next;
      else if (!isOr) ends = { ok: next.ok, failed: either(ends.failed, next.failed) };
      else if (command.type === 'Command' && command.name?.value === 'exit') ends = always(ends.ok);
      else ends = { ok: either(ends.ok, next.ok), failed: next.failed };
    }
    return ends;
  }

  private pipeline({ commands }: Node<'Pipeline'>, state: State): Ends {
    const listed = this.act.commands;
    let before: (typeof listed)[number] | undefined;
    const ends = commands.map((command, index) => {
      const count = listed.length;
      const end = this.walk(command, state, foundBy(commands[index - 1], state));
      const stage = listed.slice(count);
      for (const each of stage) each.fedBy ??= before;
      if (before) before.feeds = stage.at(-1);
      before = stage.at(-1);
      return end;
    });
    // Only a command that stands alone, after `time` or `!`, runs in this shell.
    return always(ends.length === 1 && ends[0] ? after(ends[0]) : state);
  }

  /** If a turn changes anything, later turns start from a state in which that is not known. */
  private loop(state: State, turn: (start: State) => State): Ends {
    let start = state;
    for (;;) {
      const end = either(start, turn(start));
      const known = new Set(start.directories.map(keyOf));
      const hasMoved = !known.has(keyOf(ANYWHERE)) && end.directories.some((each) => !known.has(keyOf(each)));
      if (!hasMoved && end.variables.size === start.variables.size) return always(end);
      start = hasMoved ? { ...end, directories: [ANYWHERE] } : end;
    }
  }

  private forLoop({ name, wordlist, body }: Node<'For' | 'Select'>, state: State): Ends {
    for (const word of wordlist ?? []) this.walk(word, state);
    const words = wordlist?.flatMap((word) => expand(word, state)) ?? [ANY_WORDS];
    const values = words.length > MOST_TURNS ? [ANY_TEXT] : words.map((word) => word.replaceAll(ANY_WORDS, ANY_TEXT));
    const turns = (start: State) =>
      values.reduce((known, value) => either(known, after(this.walk(body, this.set(known, name.value, value)))), start);
    // A wildcard stands for any number of turns.
    return values.some(hasGap) ? this.loop(state, turns) : always(turns(state));
  }

  /** A name in capitals is taken to be one of the environment's, as `PATH` is. */
  private set(state: State, name: string, value?: string): State {
    if (!/[a-z]/.test(name) || name.endsWith('_proxy')) this.act.sideEffect ??= `${name}=…`;
    if (name === 'CDPATH') return { ...state, directories: [ANYWHERE] };
    return assign(state, name, name === 'IFS' ? undefined : value);
  }

  private assignAll(assignments: Assignment[], start: State): State {
    return assignments.reduce((state, { name, value, append, index }) => {
      const isPlain = value.type === 'Word' && !append && !index;
      return this.set(state, name, isPlain ? expandWhole(value, state) : undefined);
    }, start);
  }

  private command(node: Command, state: State, piped?: string): Ends {
    const text = this.textOf(node);
    const prefix = node.prefix.filter((part) => part.type === 'Assignment');
    const given = node.name ? [node.name, ...node.args] : node.args;
    for (const part of prefix) this.walk(part, state);
    for (const part of given) this.walk(part, state);
    const { input, outputs } = this.redirect(node.redirects, state, text);
    if (!node.name) return always(this.assignAll(prefix, state));
    if (prefix.length > 0) this.act.sideEffect ??= text;

    const words: string[] = [];
    for (const word of given)
      for (const each of word.type === 'Word' ? expand(word, state) : [`${word.name}=`]) words.push(each);
    const environment = prefix.map(
      ({ name, value }) => `${name}=${value.type === 'Word' ? expandWhole(value, state) : ''}`,
    );
    const call: Call = { words, text, input, outputs, environment, piped: input ? undefined : piped };
    const defined = this.functions.get(words[0] ?? '');
    if (defined) {
      const known = words.slice(1, words.some((word) => word.includes(ANY_WORDS)) ? 1 : 10);
      const numbered = (from: State, values: string[]) =>
        Array.from('123456789').reduce((each, name, index) => assign(each, name, values[index]), from);
      const end = after(this.within(defined.source, defined.body, numbered(state, known)));
      // The definition may have been one that never ran.
      readCommand(this, call, state);
      return always(numbered(either(state, end), []));
    }
    const ends = readCommand(this, call, state);
    const declared = node.args.filter((word) => word.type === 'Assignment');
    return declared.length > 0 && !words.some((word) => word.startsWith('-'))
      ? always(this.assignAll(declared, { ...ends.ok, variables: state.variables }))
      : ends;
  }

  private redirect(redirects: readonly Redirection[], state: State, text: string): Pick<Call, 'input' | 'outputs'> {
    let input: Call['input'];
    const outputs: string[] = [];
    for (const redirect of redirects) {
      this.walk(redirect, state);
      const isInput = !redirect.descriptor;
      if (redirect.type === 'HereDoc') input = isInput ? { text: documentText(redirect, state) } : undefined;
      else if (redirect.type === 'HereString')
        input = isInput && redirect.target ? { text: expandWhole(redirect.target, state) } : undefined;
      else {
        for (const path of redirect.target ? expand(redirect.target, state) : []) {
          const writes = redirect.operator.includes('>');
          const isFile = !isStream(path) && !(redirect.operator.endsWith('&') && /^\d*-?$/.test(path));
          if (!writes) input = isFile && isInput ? 'file' : undefined;
          if (writes && !redirect.descriptor) outputs.push(path);
          this.act.reading = undefined;
          if (isFile) this.act.use(path, writes ? 'writes' : 'names', state.directories, text);
          if (isFile && writes) this.act.sideEffect ??= text;
        }
      }
    }
    return { input, outputs };
  }
}

/** A word for the paths that a command prints, if it is a plain `find`. */
function foundBy(node: SyntaxNode | undefined, state: State): string | undefined {
  if (node?.type !== 'Command' || node.name?.value !== 'find') return undefined;
  const words = node.args.flatMap((word) => (word.type === 'Word' ? expand(word, state) : []));
  const { found, onlyPrints } = readFind(['find', ...words]);
  return onlyPrints && found.length === 1 ? found[0] : undefined;
}
