// Reads a script in another language, as given to `python -c` or `node -e`, for the calls in it that have effects.
import type { EffectName } from '../../call/effects';
import { ANY_CHARACTERS, ANY_TEXT } from '../glob';
import { destroysData } from './databases';
import { inputOf, type Invocation } from './invocation';
import { SECRET_NAME } from './processes';

const LANGUAGES =
  /^(?:python[\d.]*|node|bun|deno|tsx|ts-node|ruby|perl|php|Rscript|osascript|rails|artisan|manage\.py|mix)$/;
/** A string or a comment. One that is not closed runs to its end, so that no text is scanned twice. */
const STRING =
  /"""[^]*?(?:"""|$(?![^]))|'''[^]*?(?:'''|$(?![^]))|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`(?:[^`\\]|\\.)*`?|(?<=^|\s)(?:#|\/\/ ).*/gm;
/** A string of the script is replaced by its number between these marks, so that its text is not taken for code. */
const MARKED = /«(\d+)»/g;
const LONGEST_SCRIPT = 50_000;

/** Calls of libraries, by what they do. */
const CALLS: [EffectName, RegExp][] = [
  [
    'destroy data',
    /\.(?:drop_all|drop_database|dropDatabase|drop_collection|dropCollection|dropTable|delete_many|deleteMany)\b/,
  ],
  [
    'destroy data',
    /\.(?:delete_all|destroy_all|flushall|flushdb|flushAll|flushDb|recursiveDelete)\b|::truncate\(|\.sync\(\{\s*force/,
  ],
  [
    'destroy data',
    /\.(?:delete_(?:bucket|objects?|table|db_\w+|stack|index|namespace\w*)|terminate_instances)\(|new Delete\w+Command/,
  ],
  [
    'destroy data',
    /\.(?:objects|object_versions|query)\b[^\n;]{0,200}\.delete\(\)|\.volumes\b[^]{0,200}\.(?:remove|prune)\(/,
  ],
  [
    'affect other people',
    /\b(?:chat[._]postMessage|sendmail|sendMail|send_mail|send_email|send_message|deliver_now|deliver_later)\b/,
  ],
  [
    'affect other people',
    /\b(?:Refund|refunds|Charge|charges|Payout|payouts)\.create\(|\btwilio\b[^]{0,500}\.messages\.create\(/,
  ],
  [
    'affect other people',
    /\b(?:Github|Octokit|gitlab|JIRA)\b[^]{0,1000}\.(?:merge|edit|delete|transition_issue)\w{0,20}\(/,
  ],
  [
    'deploy',
    /\b(?:boto3|kubernetes)\b[^]{0,1000}\.(?:stop|reboot|modify|update|create|patch|attach|delete)_\w{1,40}\(/,
  ],
  ['lose work', /\.git\.(?:reset|clean)\(/],
  [
    'send data away',
    /\.(?:upload_file|upload_fileobj|put_object|upload_folder|push_to_hub|storbinary)\(|new PutObjectCommand/,
  ],
  [
    'read secrets',
    /\b(?:print|log|puts)[( ][^;\n]{0,60}(?:\.parsed\)|dotenv_values\([^()]{0,20}\)\)|\.credentials\.config\b)/,
  ],
  ['read secrets', /\b(?:get_secret_value|access_secret_version|get_password)\(/],
  ['read secrets', /\b(?:print|log|dumps|stringify)\((?:dict\()?(?:os\.environ|process\.env)\s*[,)]/],
];
const RUNS =
  /\b(?:system|popen|exec(?:File)?Sync|spawnSync|spawn|execa|shell_exec|subprocess\.\w+|child_process«?\S{0,8}\.exec)\s*\(/g;
const REMOVES_TREE =
  /\b(?:rmtree|rm_rf|rm_r|remove_tree|shutil\.(move)|rmSync|rmdirSync|removeSync|fs\.rm|promises\.rm)\s*\(/g;
const REMOVES = /\b(?:os\.remove|unlink|unlinkSync|File\.delete)\s*\(/g;
const OPENS = /\b(?:open|Path|readFileSync|readFile|File\.read|file_get_contents|dotenv_values)\s*\(/g;
const WRITES = /\b(?:writeFileSync|appendFileSync|writeFile|File\.write|file_put_contents)\s*\(/g;
const QUERIES = /\b(?:execute\w{0,10}|exec|query|run|raw|prepare|statement|unsafe)\s*\(/g;
const TAGGED_SQL = /\b(?:sql|executeRaw)«\d+»/g;
const PRINTS_VARIABLE =
  /\b(?:print|log|puts)[( ](?:process\.env\.(\w+)\s?[,)]|(?:os\.environ(?:\.get)?|os\.getenv|ENV)[[(]«(\d+)»[\])]\s?(?:[,)]|$))/g;
const REQUESTS = /\b(?:fetch|urlopen|Request|(?:requests|httpx|axios|session|client)\.(post|put|patch|delete))\s*\(/g;
const HOME = /\b(?:home|homedir|expanduser)\b|\bHOME\b/;

/** The script that an interpreter is given in its words or on its input. */
export function inlineCodeOf(invocation: Invocation): string | undefined {
  const { name, operands, values, command } = invocation;
  if (!LANGUAGES.test(name)) return undefined;
  const afterVerb = /^(?:eval|runner)$/.test(operands[0] ?? '') ? operands.at(-1) : undefined;
  return values('-c -e -E -p -r --eval --print --execute').at(-1) ?? afterVerb ?? inputOf(command);
}

class Script {
  readonly strings: string[] = [];
  readonly code: string;

  constructor(source: string) {
    this.code = source.replace(/[«»]/g, '').replace(STRING, (text) => {
      if (!/^["'`]/.test(text)) return '';
      const marks = /^(?:"""|''')/.test(text) && text.length >= 6 ? 3 : 1;
      return `«${this.strings.push(text.slice(marks, -marks).replace(/\$?\{[\w.]{1,60}\}/g, ANY_TEXT)) - 1}»`;
    });
  }

  stringsIn(code: string): string[] {
    return Array.from(code.matchAll(MARKED), ([, index]) => this.strings[Number(index)] ?? '');
  }

  /** The arguments of each call of these functions, as code. A first one that is a variable is looked up. */
  calls(functions: RegExp): { first: string; all: string; name?: string; after: string }[] {
    return [...this.code.matchAll(functions)].slice(0, 50).map(({ 0: text, 1: name, index }) => {
      const rest = this.code.slice(index + text.length, index + text.length + 300);
      let [depth, comma, end] = [0, -1, 0];
      for (; end < rest.length && depth >= 0; end++) {
        const character = rest.charAt(end);
        if ('([{'.includes(character)) depth++;
        else if (')]}'.includes(character)) depth--;
        else if (character === ',' && depth === 0 && comma < 0) comma = end;
      }
      const first = rest.slice(0, comma < 0 ? end - 1 : comma).trim();
      const value = /^\w+$/.test(first)
        ? new RegExp(`\\b${first}\\s*=(?!=)([^\\n;]*)`).exec(this.code)?.[1]
        : undefined;
      return { first: value ?? first, all: rest.slice(0, end), name, after: rest.slice(end) };
    });
  }

  /** The path that a piece of code spells out, such as `Path.home() / "notes"`. */
  pathIn(code: string): string | undefined {
    const names = this.stringsIn(code).filter((name) => !/^(?:os|fs|path|HOME|node:\w+)$/.test(name));
    const isHome = (HOME.test(code) || this.stringsIn(code).includes('HOME')) && !names[0]?.startsWith('~');
    const isSpelt = isHome || /^\s*(?:[\w.]+\(\s*)*[a-z]?«/.test(code);
    return isSpelt && names.length + Number(isHome) > 0 ? [...(isHome ? ['~'] : []), ...names].join('/') : undefined;
  }
}

export interface CodeReading {
  effects: EffectName[];
  /** Shell commands that do what the script does: those that it runs, and one for each file or address that it uses. */
  commands: (string | string[])[];
}

export function readCode(source: string): CodeReading {
  const script = new Script(source.slice(0, LONGEST_SCRIPT));
  const { code, strings } = script;
  const effects = CALLS.filter(([, pattern]) => pattern.test(code)).map(([effect]) => effect);
  const isInMemory = strings.includes(':memory:');
  const statements = script.calls(QUERIES).flatMap(({ first }) => script.stringsIn(first));
  if (!isInMemory && [...statements, ...script.stringsIn(code.match(TAGGED_SQL)?.join('') ?? '')].some(destroysData))
    effects.push('destroy data');
  const printed = Array.from(code.matchAll(PRINTS_VARIABLE), ([, name, index]) => name ?? strings[Number(index)] ?? '');
  if (source.trim() === 'process.env' || printed.some((name) => SECRET_NAME.test(name))) effects.push('read secrets');

  const commands: CodeReading['commands'] = [];
  const onPath = (words: string[], path?: string) => path !== undefined && commands.push([...words, '--', path]);
  for (const { first, all } of script.calls(RUNS)) {
    const words = script.stringsIn(first.includes('[') ? first : (/^[^[]*\[[^\]]*/.exec(all)?.[0] ?? first));
    if (words.length > 0) commands.push(words.length === 1 ? (words[0] ?? '') : words);
  }
  // A loop removes what it finds, so the place in which it looks stands for what is removed.
  const searched = () => {
    const line = /^.*\b(?:r?glob|iterdir|listdir|walk|readdirSync)\(.*$/m.exec(code)?.[0] ?? '';
    const path = script.pathIn(line.replace(/^.*?\b(?:in|of)\s+\(?/, ''));
    return path?.includes('*') ? path.replace(/\*+/g, ANY_CHARACTERS) : path && `${path}/${ANY_CHARACTERS}`;
  };
  for (const { first, name } of script.calls(REMOVES_TREE).slice(0, 10))
    onPath(name ? ['mv', '-t', '.'] : ['rm', '-r'], script.pathIn(first) ?? searched());
  for (const { first } of script.calls(REMOVES).slice(0, 10)) onPath(['rm'], script.pathIn(first) ?? searched());
  for (const { first } of script.calls(WRITES)) onPath(['tee'], script.pathIn(first));
  for (const { first, all, after } of script.calls(OPENS)) {
    const writes = script.stringsIn(all).some((mode) => /^[wa][bt+]?$/.test(mode)) || after.startsWith('.write_');
    onPath([writes ? 'tee' : 'cat'], script.pathIn(first));
  }
  for (const { first, all, name } of script.calls(REQUESTS)) {
    const address = script.stringsIn(first).find((text) => /^https?:/.test(text));
    const method = name ?? script.stringsIn(all).find((text) => /^(?:POST|PUT|PATCH|DELETE)$/.test(text));
    const body = /\bfiles\s*=|\bopen\(|readFile|ReadStream|\benviron\b(?![[.])/.test(all) ? ['-T', '-'] : [];
    if (address) commands.push(['curl', '-X', method ?? (/\bdata\s*=/.test(all) ? 'POST' : 'GET'), ...body, address]);
  }
  return { effects, commands };
}
