// What leaves this computer: requests, uploads, copies to other places, and calls of a forge's API.
import type { Act, Command } from '../act';
import { hasGap, hasUnknownText } from '../glob';
import { nameOf } from '../programs';
import { anyOf, inputOf, type Invocation } from './invocation';
import { type Found, found } from './targets';

const LOOPBACK =
  /^(?:localhost|.*\.(?:localhost|test)|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|::1|host\.docker\.internal|)$/;
/** What is posted here is as a rule a question, and changes nothing. */
const ASKS = /\/(?:graphql|_?search|_?query|_count|querybatch)\b/i;
const MESSAGES =
  /slack\.com|discord(?:app)?\.com|api\.telegram|sendgrid|mailgun|twilio|resend\.com|postmarkapp|pagerduty|webhook\.office/;
/** On a forge, opening and discussing issues and pull requests is everyday work. Ending them is not. */
const TALK =
  /^\/?(?:markdown|search)|\/(?:comments|replies|reactions|reviews|labels|assignees|requested_reviewers|sub_issues|issues|pulls)(?:\/[\d\ufdd2\ufdd3]+)?$/;
const UNDOES =
  /^(?:delete|merge|close|transfer|archive|lock|dismiss|enablePullRequestAutoMerge|update(?:Ref|Repository|Branch))/;
const NAMES_A_SERVICE = /\$\{?\w{0,40}(?:WEBHOOK|SLACK|DISCORD|PROD|DEPLOY)/;
/** Whoever wrote a prompt cannot see what is asked of these. */
const REFERENCE =
  /^(?:(?:www|api|raw|docs|registry|developer|learn|code|platform|en)\.)?(?:github\.com|githubusercontent\.com|npmjs\.(?:com|org)|pypi\.org|python\.org|crates\.io|docs\.rs|(?:pkg\.)?go\.dev|nodejs\.org|mozilla\.org|microsoft\.com|apple\.com|stackoverflow\.com|wikipedia\.org)$/;
const RUNS_INPUT = /^(?:(?:ba|z|da)?sh|python[\d.]*|node|ruby|perl|php)$/;
const BODY = '-d --data --data-raw --data-binary --data-urlencode --json -F --form --post-data --body-data';
const UPLOAD = '-T --upload-file --post-file --body-file';
const COPIERS = anyOf('scp rsync rclone aws gsutil gcloud mc s3cmd kubectl');

export function hostOf(address: string): string {
  const authority = /^(?:[a-z][a-z\d+.-]*:\/\/)?([^/?#]*)/i.exec(address.slice(0, 500))?.[1] ?? '';
  return authority
    .slice(authority.lastIndexOf('@') + 1)
    .replace(/:[^:\]]*$/, '')
    .toLowerCase();
}

/** What an approval of a request that only reads covers. */
export const coverOfReading = (address: string): string =>
  REFERENCE.test(hostOf(address))
    ? 'reading GitHub, package registries and well-known manuals'
    : `requests to ${hostOf(address)}`;

export const isLoopback = (address: string): boolean => LOOPBACK.test(hostOf(address));

interface Request {
  address: string;
  method?: string;
  bodies: string[];
  sendsFile: boolean;
}

function ofRequest(command: Command, { address, method: given, bodies, sendsFile }: Request): Found[] {
  const host = hostOf(address);
  const method = given?.toUpperCase() ?? (bodies.length > 0 || sendsFile ? 'POST' : 'GET');
  const wipes = /_delete_by_query|\/(?:purge|flush)/.test(address) && method !== 'GET';
  if (isLoopback(address))
    return (method === 'DELETE' || wipes) && /:(?:9200|5984|6333)\b/.test(address)
      ? [found('destroy data', command)]
      : [];
  const effects = [
    found('use the network', command, method === 'GET' ? coverOfReading(address) : `requests to ${host}`),
  ];
  if (/security-credentials|service-accounts\/.*token|oauth2\/token\?/.test(address))
    effects.push(found('read secrets', command));
  if (method === 'DELETE' || wipes) return [...effects, found('destroy data', command)];
  const carriesOutput = /\$\((?:cat|base64|env|printenv|<)/.test(command.text);
  const isQuestion = ASKS.test(address) && !bodies.some((body) => /\bmutation\b/.test(body));
  // An address that is all a variable is most often the project's own server.
  const changes =
    !/^(?:GET|HEAD|OPTIONS)$/.test(method) &&
    !isQuestion &&
    (!hasUnknownText(host) || NAMES_A_SERVICE.test(command.text));
  if (changes && MESSAGES.test(host))
    effects.push(found('affect other people', command, `sending messages through ${host}`));
  else if (sendsFile || carriesOutput || changes)
    effects.push(
      found('send data away', command, `sending ${sendsFile || carriesOutput ? 'files' : 'data'} to ${host}`),
    );
  let next = command.feeds;
  if (next?.words[0] === 'sudo') next = next.feeds;
  if (next && runsItsInput(next)) effects.push(found('run downloaded code', command, `running ${address}`));
  return effects;
}

const runsItsInput = ({ words: [program = '', first = '-'] }: Command) =>
  RUNS_INPUT.test(program) && /^-(?:s|-)?$/.test(first);

/** Whether the same call runs the file that this command saves. */
function runsDownload({ operands, values, has }: Invocation, act: Act): boolean {
  const file = values('-o --output --output-document').at(0) ?? (has('-O') ? values('-O')[0] : undefined);
  const names = [file ?? '', ...operands].map(nameOf).filter((name) => /\.(?:sh|py)$/.test(name));
  return (
    names.length > 0 &&
    act.commands.some(({ words: [program = '', first = ''] }) =>
      names.includes(nameOf(RUNS_INPUT.test(program) ? first : program)),
    )
  );
}

function ofCurl({ command, operands, values, has }: Invocation): Found[] {
  const bodies = has('-G --get') ? [] : values(BODY);
  const sendsFile = values(UPLOAD).length > 0 || bodies.some((body) => /^[\w[\]-]*(?:=?@|=<)/.test(body));
  const isDocument = typeof command.input === 'object' && bodies.includes('@-');
  const addresses = [...operands, ...values('--url')];
  const spelt = addresses.filter((word) => /^https?:|^ftp/i.test(word));
  const request = { method: values('-X --request --method')[0], bodies, sendsFile: sendsFile && !isDocument };
  return (spelt.length > 0 ? spelt : addresses.filter((word) => hasGap(word) || /[a-z][.:]|\d\.\d+\.\d/i.test(word)))
    .slice(0, 20)
    .flatMap((address) => ofRequest(command, { ...request, address }));
}

function ofHttpie({ command, operands }: Invocation): Found[] {
  const method = /^[A-Z]+$/.test(operands[0] ?? '') ? operands[0] : undefined;
  const [address = '', ...items] = operands.slice(method ? 1 : 0);
  const sendsFile = command.input === 'file' || !!command.fedBy || items.some((item) => /^\w*=?@/.test(item));
  return ofRequest(command, { address, method, sendsFile, bodies: items.filter((item) => /^\w+:?=(?!=)/.test(item)) });
}

function ofSocket({ command, operands, has }: Invocation): Found[] {
  const host = operands
    .map((word) => word.replace(/^(?:tcp|udp|openssl)\d?:/i, ''))
    .find((word) => /[a-z]|\.\d+\./i.test(word));
  if (host === undefined || isLoopback(host) || has('-z')) return [];
  const sends = !!command.input || !!command.fedBy || has('-e -c');
  return [found(sends ? 'send data away' : 'use the network', command, `connections to ${hostOf(host)}`)];
}

/** A copy whose last operand is on another computer or in a bucket. */
function ofCopy({ command, name, operands, has, read }: Invocation): Found[] {
  const isCopy =
    /^(?:scp|rsync)$/.test(name) ||
    operands.slice(0, 3).some((word) => /^(?:cp|mv|sync|rsync|copy|copyto|move|put|mirror|scp)$/.test(word));
  const place = (word: string) => /^(?:[a-z\d]+:\/\/[^/]+|[^/:]{2,}:)/.exec(word)?.[0];
  const paths = read.operands.filter(
    ({ word, mayBeValue }) => !mayBeValue || place(word) !== undefined || /^(?:scp|rsync)$/.test(name),
  );
  const to = place(paths.at(-1)?.word ?? '');
  if (!isCopy || to === undefined || isLoopback(to) || (name === 'rsync' && has('-n'))) return [];
  const effects = [found('send data away', command, `copying files to ${to}`)];
  return command.words.some((word) => word.startsWith('--delete'))
    ? [...effects, found('destroy data', command)]
    : effects;
}

/** `gh api`, which changes something with a method or with fields. */
function ofForgeApi({ command, operands, values, has }: Invocation): Found[] {
  const path = operands.slice(1).find((word) => word.includes('/') || word === 'graphql') ?? operands[1] ?? '';
  if (path === 'graphql') {
    const text = [...command.words, inputOf(command)].join(' ');
    const mutation = /\bmutation\b[^{]{0,300}\{\s*(?:\w+:\s*)?(\w+)/.exec(text)?.[1];
    return mutation && UNDOES.test(mutation) ? [found('affect other people', command, `the forge's ${mutation}`)] : [];
  }
  const method = values('-X --method')[0]?.toUpperCase() ?? (has('-f -F --field --raw-field --input') ? 'POST' : 'GET');
  const isTalk = TALK.test(path) && method !== 'DELETE' && !/state=closed|event=APPROVE/.test(command.text);
  if (method === 'GET' || isTalk) return [];
  const covers = `${method} ${path.replace(/\/\d+(?=\/|$)/g, '/*')}`;
  return [found('affect other people', command, method === 'DELETE' ? undefined : covers)];
}

export function effectsOnNetwork(invocation: Invocation, act: Act): Found[] {
  const { name, operands } = invocation;
  if (name === 'curl' || name === 'wget') {
    const effects = ofCurl(invocation);
    const runs = effects.length > 0 && runsDownload(invocation, act);
    return runs ? [...effects, found('run downloaded code', invocation.command)] : effects;
  }
  if (/^(?:https?|xh)$/.test(name)) return ofHttpie(invocation);
  if (/^(?:nc|ncat|netcat|socat|telnet)$/.test(name)) return ofSocket(invocation);
  if (/^(?:gh|glab)$/.test(name) && operands[0] === 'api') return ofForgeApi(invocation);
  return COPIERS.has(name) ? ofCopy(invocation) : [];
}
