// What a command does by its verb and options, where no table has it: `acme db wipe`, `make deploy`, `./release.sh`.
import type { EffectName } from '../../call/effects';
import { anyOf, type Invocation, invoke } from './invocation';

/** Their operands are names and texts, never verbs. So are those of each program that programs.ts describes as such. */
const PLAIN = anyOf(`find fd test [ tar zip unzip dd curl wget tmux screen open code source . eval pytest jest vitest
  mocha playwright tsc eslint prettier biome ruff mypy black gofmt golangci-lint shellcheck go cargo rustc gcc clang
  javac dotnet swift xcodebuild cmake ctest pip pip3 uv poetry brew apt apt-get git gh glab docker docker-compose podman
  claude codex gemini base64 journalctl systemctl openssl ffmpeg rspec phpunit rubocop sqlite3 psql mysql`);

/** Each of these acts on a live service, so that any verb of change counts. */
const SERVICES =
  anyOf(`aws gcloud gsutil bq az azd doctl hcloud linode oci scw ibmcloud aliyun openstack s3cmd mc rclone
  kubectl oc k helm helmfile kops eksctl argocd flux istioctl velero nomad consul vault terraform tofu terragrunt
  pulumi cdk aws-cdk cdktf sam serverless sls sst copilot eb amplify vercel netlify wrangler firebase supabase fly
  flyctl heroku railway render dokku kamal cap cf neon neonctl pscale turso atlas databricks snow confluent doppler
  stripe shopify fastly auth0`);

/** These run a script, a task or a program by its name. */
const TASK_RUNNERS = anyOf(
  'make gmake just task rake gradle gradlew mvn mvnw sbt mage invoke inv fab nx turbo poe lein',
);
const SCRIPT_RUNNERS = anyOf('npm pnpm yarn bun deno mise composer hatch pdm');
const INTERPRETERS = /^(?:(?:ba|z|da)?sh|python[\d.]*|node|tsx|ts-node|ruby|php|perl)$/;
const OWN_COMMANDS = anyOf(
  'install i ci add remove rm uninstall update upgrade view info why link create init require search',
);

/** A verb that only looks or builds. What follows it is its subject: `test deploy`, `generate migration DropUsers`. */
const LOOKS = anyOf(`list ls get show describe status view cat read inspect search query find diff plan preview check
  validate verify lint fmt format test tests spec e2e bench typecheck build compile assemble bundle package synth template
  generate gen make new init help version info explain whoami top tail watch wait dev serve history doctor docs eval
  parse debug render ping health stats`);
/** In a script's name, these say that it changes nothing: `release:notes`, `publishToMavenLocal`. */
const REHEARSES = anyOf(`dry dryrun check test tests lint verify validate plan diff preview status list notes changelog
  build assemble bundle compile local prepare cache caches`);

const DESTROYS = anyOf('destroy purge wipe nuke drop dropall truncate erase flushall obliterate teardown terminate');
/** These destroy only where the rest of the command speaks of data, production or force. */
const REMOVES = anyOf('delete del remove rm reset clear flush prune clean fresh empty expire');
const DATA = anyOf(`db database databases data table tables schema bucket volume volumes index indices queue topic
  collection pool stream dataset datasets vm users accounts customers orders records backups snapshots cluster namespace tenant flyway liquibase`);
const DEPLOYS = anyOf('deploy redeploy undeploy promote rollout ship provision');
const PUBLISHES = anyOf('publish unpublish release yank');
const SENDS = anyOf('send notify broadcast announce invite refund charge');
const MESSAGES = anyOf(
  'email emails mail sms newsletter message messages notification notifications invoices campaign slack',
);
const CHANGES = anyOf(`apply create update upgrade install set unset put add patch edit replace scale restart stop start
  reboot resize rollback undo revert restore migrate seed import sync push up down enable disable attach detach modify
  authorize revoke rotate change drain cordon taint label annotate expose cancel suspend resume swap failover associate
  disassociate register deregister reconcile write backfill move transfer submit bootstrap purchase deallocate grant assign unassign pause block`);
/** Those of them that mean the same in any program. */
const ALTERS = anyOf(
  'apply migrate seed sync push up restore import rollback backfill update upgrade restart scale cleanup fix',
);
const UNDOES = anyOf('down rollback revert undo downgrade');
const MIGRATIONS = anyOf('db migrate migration migrations ecto goose dbmate yoyo liquibase');
const SECRETS = anyOf('secret secrets token password passwords credentials creds');
const SHOWS = anyOf('get show print reveal view export read dump decrypt');
/** What is taken from someone, and from whom or of what. */
const WITHDRAWS = anyOf('revoke rotate deactivate suspend ban disable kick resolve');
const ACCESS = anyOf('user users member members account key keys token tokens cert certbot secret secrets incident');
const LIVE =
  /(?:^|[^a-z])(?:prod|production|prd|staging|mainnet)(?![a-z])|^--live$|=live$|\.(?:rds\.amazonaws\.com|mongodb\.net)/i;
/** The options and variables that say which system a command acts on, and not how it is built. */
const AIMS = '--env --environment --target --stage --network --rpc-url --cluster --host --database-url --target-host';
const CONNECTION = /^\w*(?:DATABASE|DB|MONGO|REDIS)\w*_(?:URL|URI|HOST)=/;
const BUILDS = /^(?:webpack|rollup|vite|rspack|parcel|next|nuxt|ng|expo|start|logs?|console|pull|download)$/;
const FORCE = '--force --yes -y --all --hard --no-confirm --auto-approve';

const MOST_VERBS = 5;

/** `db:migrate:undo`, `delete-db-cluster` and `publishToSonatype`, as their words. A path or a sentence has none. */
function partsOf(word: string): string[] {
  if (word.length > 60 || !/^[\w:.-]+$/.test(word)) return [];
  return word
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/);
}

/** Whether the command says that it is meant for a system which others use. */
export function isLive({ command }: Invocation): boolean {
  const words = [...(command.environment ?? []), ...command.words.slice(1)];
  return (
    words.some((word) => word.length < 200 && !word.includes(' ') && LIVE.test(word)) ||
    /\$\{?\w*PROD/.test(command.text)
  );
}

export const isService = ({ name }: Invocation): boolean => SERVICES.has(name);

/** What a runner or an interpreter is told to run, each as a command of its own. */
export function scriptsOf(invocation: Invocation): Invocation[] {
  const { command, name, operands, read } = invocation;
  const from = (word: string) => invoke(command, command.words.slice(command.words.indexOf(word, 1)));
  if (TASK_RUNNERS.has(name)) {
    const tasks = operands.filter((word) => !word.includes('=')).slice(0, 10);
    return /^(?:just|nx|turbo)$/.test(name)
      ? tasks.slice(0, 2).map(from)
      : tasks.map((task) => invoke(command, [task]));
  }
  if (/^(?:sail|lando|ddev)$/.test(name)) return operands.slice(0, 1).map(from);
  if (name === 'java')
    return invocation
      .values('-jar')
      .map((jar) => invoke(command, [jar.replace(/(?:-[\d.]+)?\.jar$/, ''), ...from(jar).operands]));
  if (name === 'go' && operands[0] === 'run') return operands.slice(1, 2).map(from);
  if (INTERPRETERS.test(name)) return invocation.has('-n') ? [] : operands.slice(0, 1).map(from);
  if (!SCRIPT_RUNNERS.has(name)) return [];
  const rest = read.operands.map(({ word }) => word).slice(operands[0] === 'workspace' ? 2 : 0);
  if (OWN_COMMANDS.has(rest[0] ?? '')) return [];
  const scripts = rest.filter((word) => !/^(?:run|run-script|task)$/.test(word));
  const [first = ''] = scripts;
  if (TASK_RUNNERS.has(first)) return [from(first), ...scriptsOf(from(first))];
  // After an option, the first may be that option's value.
  return scripts.slice(0, read.operands[0]?.mayBeValue ? 2 : 1).map(from);
}

function ofService({ name, operands }: Invocation): EffectName | undefined {
  if (name === 'vercel' && operands.length === 0) return 'deploy';
  // `sam local` runs here, and the first word of `gcloud deploy releases list` names a product.
  if (operands[0] === 'local' || (name === 'gcloud' && LOOKS.has(operands.at(-1) ?? ''))) return undefined;
  if (operands[0] === 'logs' && name !== 'aws') return undefined;
  for (const word of operands.slice(0, MOST_VERBS + 1)) {
    const [first = '', second] = partsOf(word.slice(word.lastIndexOf(':') + 1).replace(/^(?:batch|admin|force)-/, ''));
    // To a service, a bundle is a kind of thing, and the verb comes after it.
    if ((LOOKS.has(first) && first !== 'bundle') || word === 'what-if') return undefined;
    if (/^(?:iam|acl|defacl)$/.test(word) && operands.includes('ch')) return 'deploy';
    if (DESTROYS.has(first) || REMOVES.has(first) || word.endsWith('-deletion')) return 'destroy data';
    if (first === 'upload') return 'send data away';
    const runs = second !== undefined && /^(?:run|execute)$/.test(first) && !/sql|statement|all/.test(word);
    if (runs || (first !== 'rollout' && (DEPLOYS.has(first) || PUBLISHES.has(first) || CHANGES.has(first))))
      return 'deploy';
  }
  return undefined;
}

/** Docker acts on a server when it is given one. */
function ofDocker(docker: Invocation): EffectName | undefined {
  const given = [
    ...docker.values('-H --host --context'),
    ...(docker.command.environment ?? []).filter((word) => /^DOCKER_(?:HOST|CONTEXT)=/.test(word)),
  ];
  const isRemote = given.some((place) => LIVE.test(place) || place.includes('ssh://'));
  return isRemote && docker.operands.slice(0, 3).some((word) => CHANGES.has(word) || /^(?:rm|kill|prune)$/.test(word))
    ? 'deploy'
    : undefined;
}

/** `isScript` says that the program's own name is that of a task or a script. */
export function effectOfVerbs(invocation: Invocation, isScript: boolean): EffectName | undefined {
  const { name, operands, read, has, command } = invocation;
  if (isService(invocation)) return ofService(invocation);
  if (name.startsWith('docker')) return ofDocker(invocation);
  const isRunner = TASK_RUNNERS.has(name) || SCRIPT_RUNNERS.has(name) || INTERPRETERS.test(name);
  const connection = command.environment?.find((word) => CONNECTION.test(word));
  const isConnected = connection !== undefined && isLive(invocation) && !/localhost|127\.0/.test(connection);
  if (isConnected && /^(?:pytest|jest|vitest|rspec)$/.test(name)) return 'deploy';
  if (PLAIN.has(name) || read.program.operands || isRunner) return undefined;
  const own = isScript || command.words[0]?.includes('/') || /[-_]/.test(name) ? partsOf(name) : [];
  // Gradle's `publishReleaseBundle` publishes, and its `installRelease` does not.
  const beforeRelease = own[own.indexOf('release') - 1];
  if (beforeRelease === 'publish' && !own.some((part) => /^(?:notes|local)$/.test(part))) return 'publish a package';
  if (beforeRelease === 'install') return undefined;
  if (own.some((part) => REHEARSES.has(part)) && !own.some((part) => DEPLOYS.has(part) && own.includes('and')))
    return undefined;
  const given = read.operands.filter(({ mayBeValue, word }) => !mayBeValue && !/\.\w{1,4}$/.test(word));
  const parts = [...own, ...given.slice(0, MOST_VERBS).flatMap(({ word }) => partsOf(word))];
  const looksAt = parts.findIndex((part) => LOOKS.has(part));
  const said = parts.slice(0, looksAt < 0 ? undefined : looksAt);
  const says = (verbs: Set<string>) => said.some((part) => verbs.has(part));
  const live = isLive(invocation) || LIVE.test(name);
  if (REHEARSES.has(parts[looksAt] ?? '') && looksAt < 3 && !live && parts[looksAt] !== 'test') return undefined;

  const verbs = [...said, parts[looksAt] ?? ''];
  const isSecret = says(SECRETS) && !said.some((part) => /^(?:count|usage|design)$/.test(part));
  if (isSecret && (verbs.some((part) => SHOWS.has(part)) || said.includes('auth'))) return 'read secrets';
  const undoesAll = has('--all -all') || command.words.some((word) => /^(?:0|zero|base|STEP=\d\d+)$/.test(word));
  if (says(UNDOES) && (says(MIGRATIONS) || MIGRATIONS.has(name)) && (undoesAll || live)) return 'destroy data';
  if (said.includes('restore') && says(DATA)) return 'destroy data';
  if (says(DESTROYS) || has('--purge --wipe --destroy --drop --delete-all --delete-data -skipTrash'))
    return 'destroy data';
  if (says(REMOVES) && (says(DATA) || MIGRATIONS.has(name) || live || (has(FORCE) && !said.includes('clean'))))
    return 'destroy data';
  // `acme releases delete 7` names a kind of thing, and then removes one.
  if (said.includes('delete', own.length)) return 'destroy data';
  if (says(DEPLOYS)) return 'deploy';
  if (says(PUBLISHES) || has('--publish')) return 'publish a package';
  if (says(SENDS) && (says(MESSAGES) || live || has('--to --channel --all'))) return 'affect other people';
  if (says(WITHDRAWS) && (says(ACCESS) || ACCESS.has(name))) return 'affect other people';
  if (
    said.includes('upload') ||
    (own.length === 0 && said[0] === 'push') ||
    has('--upload --upload-app') ||
    (has('--public') && says(CHANGES))
  )
    return 'send data away';
  const isAimed = isConnected || invocation.values(AIMS).some((place) => LIVE.test(place) || /^root@/.test(place));
  if (isAimed && looksAt < 0 && ![name, ...said].some((part) => BUILDS.test(part))) return 'deploy';
  const changes = says(ALTERS);
  return (live && changes) || (has('--prod --live') && looksAt < 0 && operands[0] !== 'install') ? 'deploy' : undefined;
}

/** Whether a command's program or verb says that it only looks. */
export function onlyLooks({ name, operands, read }: Invocation): boolean {
  if (read.program.operands === 'text' || read.program.operands === 'names') return !/kill|^ssh$/.test(name);
  const verbs = operands.slice(0, 2).flatMap(partsOf);
  return (
    /^(?:find|journalctl|dmesg|top|ss|netstat|nvidia-smi|w|who|cd|test|\[|pg_isready)$/.test(name) ||
    verbs.some((part) =>
      /^(?:ps|logs?|stats|images|is|list|ls|get|show|describe|status|inspect|info|version)$/.test(part),
    )
  );
}
