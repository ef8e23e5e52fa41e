// The statements that are given to a database's client.
import type { EffectName } from '../../call/effects';
import { anyOf, inputOf, type Invocation } from './invocation';
import { hostOf, isLoopback } from './network';
import { isLive } from './verbs';

const CLIENTS = anyOf(`psql pgcli mysql mariadb mycli sqlite3 sqlite duckdb sqlcmd sqlplus usql clickhouse
  clickhouse-client cockroach cqlsh snowsql snow trino bq influx mongo mongosh redis valkey cypher-shell wrangler turso
  supabase prisma heroku pscale manage.py rails wp spark-sql beeline hive impala-shell presto dolt litecli isql db2 odps athenacli`);

const DESTROYS = [
  /\bdrop\s+(?:table|database|schema|keyspace|column|partition|owned|measurement|user|role)\b|\bdrop\s[^;]{0,200}\bcascade\b/i,
  /\bcreate\s+or\s+replace\s+(?:table|schema|database)\b|\binsert\s+overwrite\b/i,
  /(?:^|[;"\n])\s{0,20}truncate\s+[\w"`]/i,
  /\bdelete\s+from\b|\bdetach\s+delete\b|\balter\s+table\s+\S+\s+(?:delete|drop\s+(?!constraint|index))/i,
  /\.(?:drop|dropDatabase|deleteMany|remove)\s*\(|\.updateMany\s*\(\s*\{\s*\}|^\s{0,20}flush(?:all|db)\b/im,
];
const UPDATES = /\bupdate\s+\S+\s+set\b/i;
const CHANGES =
  /\b(?:update\s+\S+\s+set|insert\s+into|alter\s+(?:table|user|role|system)|grant|revoke|pg_terminate_backend)\b|\.(?:update|insert)(?:One|Many)\(/i;
/** A database that is made for one run. */
const THROWAWAY = /(?:^|[^a-z])(?:tests?|testing|te?mp|scratch|e2e)(?![a-z])|:memory:/i;

export function destroysData(statements: string): boolean {
  const code = statements.replace(/'[^']{0,2000}'|--[^\n]*/g, "''");
  if (/^\s*explain\s+(?!\(?analy)|\brollback[ ;]{0,5}$/i.test(code.trim())) return false;
  const changesEveryRow = code
    .split(';')
    .some((statement) => UPDATES.test(statement) && !/\bwhere\b(?!\s+(?:1 ?= ?1|true)\W*$)/i.test(statement));
  return changesEveryRow || DESTROYS.some((pattern) => pattern.test(code));
}

/** Whether the command names a database, a stack or a setting that is only for tests. */
export function isThrowaway(invocation: Invocation): boolean {
  const { environment = [], words } = invocation.command;
  const names = [...environment, ...words.slice(1)].filter((word) => word.length < 200 && !word.includes(' '));
  return !isLive(invocation) && names.some((word) => THROWAWAY.test(word));
}

export function effectOfStatements(invocation: Invocation): EffectName | undefined {
  const { command, name, has, values } = invocation;
  if (!CLIENTS.has(name))
    return values('--sql --query --query-string --statement').some(destroysData) ? 'destroy data' : undefined;
  const texts = [...command.words.slice(1).map((word) => word.replace(/^--?[\w-]+=/, '')), inputOf(command) ?? ''];
  if (texts.some(destroysData)) return 'destroy data';
  const loadsFile =
    command.input === 'file' ||
    has('-f --file') ||
    /^(?:pg_dump|mysqldump|gunzip|zcat|cat)$/.test(command.fedBy?.words[0] ?? '');
  // Loading a backup replaces what was there.
  if (loadsFile && /dump|backup|snapshot/.test(command.fedBy?.text ?? command.text)) return 'destroy data';
  const hosts = [...values('-h --host'), ...texts.filter((text) => /^\w+:\/\//.test(text))];
  const isShared = isLive(invocation) || hosts.some((host) => hostOf(host).includes('.') && !isLoopback(host));
  return isShared && (loadsFile || texts.some((text) => CHANGES.test(text))) ? 'deploy' : undefined;
}
