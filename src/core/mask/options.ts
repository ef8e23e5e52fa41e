// Secrets in the short options of programs, whose letters mean nothing without the program: `curl -su`, `mysql -p`.
import { matchAt } from './reach';
import { SiftedText } from './sieve';
import type { SecretRange } from './spans';
import { isStandIn } from './values';

interface Options {
  /** The option whose value, in the next word or joined to it, is the secret. */
  option: RegExp;
  /** The value is only ever joined to the option. Alone, the option asks for the password. */
  joined?: true;
  /** What comes before the secret in the value, such as a user's name. */
  after?: RegExp;
}

const USER = /^[^:]*:/;
const TABLE: [programs: string, ...Options[]][] = [
  [
    'curl',
    { option: /^(?:-[sSLkfviIgG#]*[uU]|--(?:proxy-)?user(?:=|$))/, after: USER },
    { option: /^-[sSLkfviIgG#]*b/, after: /^(?=[\w.-]+=)/ },
  ],
  ['http https xh', { option: /^-a$/, after: USER }],
  ['lftp', { option: /^-u$/, after: /^[^,]*,/ }],
  ['smbclient rpcclient', { option: /^-U/, after: /^[^%]*%/ }],
  [
    'mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb mariadb-dump 7z 7za rar unrar',
    { option: /^-p(?!rint|rune|ath$|erm$)/, joined: true },
  ],
  ['login sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell', { option: /^-p/ }],
  ['sqlcmd bcp osql isql zip unzip ipmitool mosquitto_pub mosquitto_sub', { option: /^-P/ }],
  ['redis-cli valkey-cli', { option: /^-a$/ }],
  [
    'ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd add-generic-password add-internet-password',
    { option: /^-w$/ },
  ],
  ['ssh-keygen', { option: /^-[NP]$/ }],
  ['snmpwalk snmpget', { option: /^-[cAX]$/ }],
  ['openssl', { option: /^-[kK]$/ }],
  // What these are given belongs to them, and not to a program that came before.
  ['ssh scp sftp rsync find mkdir cp docker'],
];
const OPTIONS = new Map(TABLE.flatMap(([programs, ...options]) => programs.split(' ').map((name) => [name, options])));
const WITH_SECRETS = [...OPTIONS].filter(([, options]) => options.length > 0).map(([name]) => name);
export const PROGRAM = new RegExp(String.raw`\b(?:${WITH_SECRETS.join('|')})(?=(?:\.exe)?(?: |["'], ?["']))`, 'g');

/** Between two words of one command, or of a list that a program spells it as. */
const SPACE = /(?:[ \t,]|\\\r?\n){1,200}/y;
const WORD = /(?:'[^'\n]{0,2000}'|"(?:(?!\$\()[^"`\n]){0,2000}"|\\.|(?!\$\(|(?<=["']),)[^\s"'`;&|<>()\\\]]){1,2000}/y;
const PORTS = /^\d{1,5}(?::\d{1,5})?$/;

export function findOptions(sifted: SiftedText, spans: SecretRange[]): void {
  const { text } = sifted;
  sifted.each(PROGRAM, ({ 0: program }) => {
    let options = OPTIONS.get(program) ?? [];
    let waiting: Options | undefined;
    let at = PROGRAM.lastIndex + matchAt(/(?:\.exe)?["']?/y, text, PROGRAM.lastIndex).length;
    for (let space = matchAt(SPACE, text, at); space !== ''; space = matchAt(SPACE, text, at)) {
      const written = matchAt(WORD, text, (at += space.length));
      const [from, to] = unquoted(text, at, (at += written.length));
      const word = text.slice(from, to);
      const given = options.find(({ option }) => option.test(word));
      const flag = given?.option.exec(word)?.[0] ?? '';
      if (waiting && !word.startsWith('-')) addValue(text, [from, to], waiting, spans);
      else if (given && flag !== word) addValue(text, unquoted(text, from + flag.length, to), given, spans);
      else options = OPTIONS.get(word) ?? options;
      waiting = flag === word && !given?.joined ? given : undefined;
      // A quoted word may be a command of its own.
      if (!given && /^["'][^]*\s-/.test(written) && spans.at(-1)?.[1] !== to) at = from;
      if (at === from) break;
    }
    PROGRAM.lastIndex = at;
  });
}

function unquoted(text: string, from: number, to: number): SecretRange {
  return to - from > 1 && /["']/.test(text.charAt(from)) && text[to - 1] === text[from]
    ? [from + 1, to - 1]
    : [from, to];
}

function addValue(text: string, [from, to]: SecretRange, { after = /^/ }: Options, spans: SecretRange[]): void {
  const value = text.slice(from, to);
  const lead = after.exec(value)?.[0];
  if (lead === undefined || PORTS.test(value)) return;
  const secret = unquoted(text, from + lead.length, to);
  if (!isStandIn(text.slice(...secret))) spans.push(secret);
}

/** The secrets in each word of a command that is given as a list. */
export function findInWords(words: string[]): SecretRange[][] {
  const spans: SecretRange[] = [];
  findOptions(new SiftedText(words.map((word) => word.replace(/[\s"'`;&|<>()\\\],]/g, '_')).join(' ')), spans);
  let start = 0;
  return words.map(({ length }) => {
    const offset = start;
    start += length + 1;
    return spans.filter(([from]) => from >= offset && from < start).map(([from, to]) => [from - offset, to - offset]);
  });
}
