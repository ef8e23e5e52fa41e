// What a path is, going by where it lies and what it is called.
import type { Place } from '../../call/action';
import { projectOf, repositoryOfWorktree } from '../../call/worktrees';
import { alternatives, ANY_CHARACTERS, hasGap, nameMayMatch } from '../glob';
import { homeOf, liesInside, perProject, type Resolved, resolvePath } from '../paths';

/** A test of a path as `spell` gives it. A glob that begins with neither `/` nor `~` matches at any depth. */
function globs(list: string): RegExp {
  const all = list.split(/\s+/).flatMap(alternatives);
  const sourceOf = (glob: string) =>
    glob
      .replace(/^\*/, '')
      .replace(/[.+]/g, '\\$&')
      .replace(/\/\*\*$/, '(?:/|$)')
      .replace(/\/\*\*\//, '/(?:.{0,200}/)?')
      .replaceAll('*', '[^/]{0,80}') + (glob.endsWith('/**') ? '' : '$');
  const beginning = (first: RegExp) => all.filter((glob) => first.test(glob)).map(sourceOf);
  const starts = { '^': beginning(/^[/~]/), '(?:^|/)': beginning(/^[^/~*]/), '': beginning(/^\*/) };
  const groups = Object.entries(starts).filter(([, sources]) => sources.length > 0);
  return new RegExp(groups.map(([start, sources]) => `${start}(?:${sources.join('|')})`).join('|'), 'i');
}

/** Scratch space, caches, and where the agents keep their own notes. */
const TEMPORARY =
  globs(`{/private,}/{tmp,var/tmp}/** {/private,}/var/folders/** /dev/shm/** /c:/{tmp,temp,windows/temp}/**
  ~/{.cache,Library/Caches,Library/Developer/Xcode/DerivedData,AppData/Local/Temp,.npm/_npx,.npm/_cacache,.gradle/caches}/**
  ~/{.bun/install/cache,.cargo/registry,go/pkg/mod,.m2/repository,.nuget/packages,.pub-cache,.yarn/cache,Library/Logs}/**
  ~/.claude*/{plans,projects,todos,tasks,teams,jobs,agent-memory}/** ~/.gemini/{tmp,antigravity/brain}/** ~/.codex/{tmp,memories}/**`);
/** Notes in any other folder of an agent's, unless it is one from which the agent takes orders or keys. */
const AGENT_NOTES =
  /^~\/\.(?:claude|codex|gemini)\/(?!hooks|skills|commands|agents|plugins|extensions|rules|prompts|policies|workflows|output-styles|scheduled|sessions|config|ide)[\w-]+\/.*\.(?:md|txt|log|json)$/i;
/** Removing one of these whole takes other programs' files with it. */
const SHARED = globs(
  `{/private,}/{tmp,var/tmp,var/folders}{,/\ufdd0} ~/.claude*/*{,/\ufdd0} ~/.claude*/projects/* ~/.codex/* ~/.gemini/*`,
);

/** What a build, an installer or a test makes again. */
const BUILT = globs(`{node_modules,bower_components,vendor,Pods,deps,venv,.venv*,.tox,.nox,.eggs,*.egg-info}/**
  {dist,dist-*,*-dist,build,build-*,*-build,_build,.build,cmake-build-*,out,output,.output,target,bin,obj,pkg-build,_site}/**
  {generated,.generated,__generated__,gen,DerivedData,storybook-static,site-packages,public/assets,public/packs}/**
  .{next,nuxt,svelte-kit,astro,turbo,vite,angular,expo,docusaurus,parcel-cache,gradle,dart_tool,terraform,nx,swc}/**
  .{vercel,netlify,wrangler,serverless,aws-sam,stack-work,hypothesis,ipynb_checkpoints,nyc_output,pnpm-store,vs}/**
  {cache,.*cache,*-cache,*_cache,__pycache__,zig-out,cdk.out,elm-stuff,CMakeFiles,.playwright*,.source,.contentlayer}/**
  {coverage,.coverage*,htmlcov,test-results,TestResults,test-output*,*-report,logs,log,artifacts,screenshots}/**
  {,.,_,__}{tmp,temp,scratch,sandbox}{,-*,_*,.*}/** *{-,_,.}{tmp,temp}/**
  *.{log,pyc,pyo,o,a,so,class,out,test,prof,bak,orig,rej,swp,pid,lock,map,tsbuildinfo,tgz,whl,nupkg,snap.new,aux}
  {bazel-*,nimcache,_opam,.bloop,allure-results,lightning_logs,*.xcresult,*.dSYM,storage/framework,.dist}/**
  *.{profraw,gcda,gcno,wasm,dll,dylib,pdb,exe,vsix,apk,ipa,dmg,beam,rlib,tmp,trx,coverprofile} screenshot*.{png,jpg}
  *~ .DS_Store Thumbs.db *{-,.}lock.{json,yaml} *.lockb go.sum *.{gen,generated}.* next-env.d.ts`);
/** A hidden folder holds some tool's state, unless it is one of these. */
const HIDDEN_STATE =
  /(?:^|\/)\.(?!git|hg|svn|jj|dvc|claude|codex|gemini|agents|cursor|vscode|idea|circleci|husky|devcontainer|storybook|changeset|config|env|ssh|aws|secrets|\w*data|db|local|docker)[a-z][\w-]*(?:\/|$)/;
/** Among the sources, such a name is as likely to be a module's. */
const MODULE = /(?:^|\/)(?:src|lib|cmd|internal)\/(?:.{0,200}\/)?(?:cache|logs?|build|output|bin)$/;

export const isRemade = (name: string): boolean => BUILT.test(name) && !MODULE.test(name);
export const isToolState = (name: string): boolean => HIDDEN_STATE.test(name) && !DATA.test(name);
export const SOURCES = globs('{src,lib,app,apps,packages,test,tests,docs,data,migrations,.git}{,/\ufdd0}');

/** Files that hold data, which Git seldom has. */
export const DATA = globs(`*.{db,sqlite,sqlite3,duckdb,rdb,mdb,dump,tfstate,kdbx} {pgdata,db-data,dbdata,volumes}/**`);
export const FOR_TESTS = globs(
  `{test,tests,testdata,fixtures,__fixtures__,spec,examples,node_modules}/** test{.,_,-}* *{_,-,.}test.*`,
);

const SECRET = globs(`.env .env.* *.env .envrc .dev.vars .secrets/** secrets/*.{txt,json,yml,yaml} wp-config.php
  {secret,secrets,credentials,.credentials}{,.*}.{json,yml,yaml,toml,ini,properties} *service{-,_,}account*.json
  client_secret*.json *adminsdk*.json *{-,_}credentials.json {*api,*private,*account,*secret,*gcp,*admin,sa,*-sa}{-,_}key.json *.tfstate secret*.tfvars .vault{-,_}{token,pass*}
  *.{pem,key,p8,p12,pfx,ppk,jks,keystore,kdbx,keychain,keychain-db} id_{rsa,dsa,ecdsa,ed25519} kubeconfig .htpasswd
  .{netrc,pgpass,my.cnf,git-credentials,pypirc,s3cfg,boto} .{ssh,aws,gnupg,kube,azure,oci,password-store,okay-guard}/**
  ~/.{npmrc,yarnrc.yml,docker/config.json,cargo/credentials*,gem/credentials,m2/settings.xml,gradle/gradle.properties}
  ~/.{databrickscfg,fly/config.yml,terraform.d/credentials*,pulumi/credentials*,composer/auth.json,sentryclirc,*_history}
  ~/.config/{gh/hosts.yml,hub,glab-cli/**,gcloud/**,rclone/**,op/**,sops/**,stripe/**,doctl/**,github-copilot/**}
  ~/.codex/auth.json ~/.gemini/oauth_creds.json ~/.*/**/{token,credentials,auth.json} ~/Library/{Keychains,Cookies}/**
  ~/**/{Cookies,cookies.sqlite,logins.json,key4.db,Login*Data,wallet.dat} /etc/{shadow,gshadow,ssl/private/**}
  environ {/var,}/run/secrets/**`);
const NOT_SECRET =
  globs(`*{example,sample,template,dummy,fake}* {.env,.envrc}*.{dist,defaults,schema,tpl,tmpl,test,testing,ci,ts,js,md}
  *.pub *{public,pubkey,cert,crt,chain,csr,bundle}*.pem ca.pem /etc/ssl/certs/** .ssh/{config,known_hosts*,authorized_keys}
  .aws/config .kube/cache/** {testdata,fixtures,__fixtures__,node_modules}/**`);
/** What a wildcard such as `.e*` is taken for, if it can be. */
const HIDDEN_SECRETS = ['.env', '.ssh', '.aws', '.okay-guard'];

export const GUARD_KEYS = globs('.okay-guard/**');
export const GUARD_SETTINGS = globs(
  '.claude/settings*.json .codex/{hooks.json,config.toml} .gemini/{settings,trustedFolders}.json managed-settings.json',
);
export const GUARD_FOLDERS = globs('.{claude,codex,gemini}');

/** A program reads these by itself, and runs what they say. */
export const RUNS_LATER = globs(`.git/{hooks/**,config} {.husky,.githooks}/** .mcp.json .vscode/tasks.json .envrc
  .{claude,codex,gemini,cursor}/{*.json,*.toml,hooks/**,plugins/**,extensions/**,rules/*.rules} ~/.claude.json
  ~/.{bashrc,bash_profile,bash_login,profile,zshrc,zshenv,zprofile,zlogin,gitconfig} ~/.config/{fish,autostart,systemd}/**
  .ssh/{authorized_keys,config,rc} {~,}/Library/Launch{Agents,Daemons}/** /etc/{cron*,systemd,profile*,init.d}/**`);
/** An agent runs the commands that are written into these, and no hook sees them. */
export const AGENT_PROMPTS = globs(`.{claude,codex,gemini,agents}/{skills/**/SKILL.md,skills/*,commands/**,agents/**}`);

export const DEVICES = globs('/dev/** /{sys,proc,boot,etc,usr,bin,sbin,lib,System,Library}/**');

const rootsOf = perProject((place) => {
  const home = homeOf(place);
  const project = resolvePath('.', place);
  const repository = project.from === 'root' ? projectOf(`/${project.names.join('/')}`) : undefined;
  return { project, repository, home: home === undefined ? undefined : resolvePath(home) };
});

const isBelow = (path: Resolved, folder: Resolved) =>
  path.from === folder.from && path.up === folder.up && folder.names.every((name, at) => path.names[at] === name);

const STARTS = { root: '', home: '~', cwd: '.', anywhere: '…' };

/** The whole path, with `~` for the home. */
export function spell(path: Resolved, place: Place): string {
  const { home } = rootsOf(place);
  const inHome = home && isBelow(path, home);
  const start = inHome ? '~' : STARTS[path.from] + '/..'.repeat(path.up);
  const names = inHome ? path.names.slice(home.names.length) : path.names;
  return names.length > 0 ? `${start}/${names.join('/')}` : start || '/';
}

/** A transcript does not say where the home is, and its project may lie elsewhere. */
const USUAL_HOME = /^(?:\/root|(?:\/[a-z]:)?\/(?:home|Users)\/[^/]+)(?=\/)/i;

/** `worktree` is another working copy of the project's repository. */
export type Zone = 'project' | 'worktree' | 'temporary' | 'outside' | 'unknown';

export function zoneOf(path: Resolved, place: Place, isRemoved = false): Zone {
  const { project } = rootsOf(place);
  if (path.from === 'anywhere') return 'unknown';
  if (isBelow(path, project)) return 'project';
  const spelt = spell(path, place);
  const name = homeOf(place) === undefined ? spelt.replace(USUAL_HOME, '~') : spelt;
  if (TEMPORARY.test(name) && !(isRemoved && (SHARED.test(name) || isBelow(project, path)))) return 'temporary';
  if (AGENT_NOTES.test(name) && !SECRET.test(name) && !(isRemoved && hasGap(name))) return 'temporary';
  if (liesInside(path, project) === true) return 'project';
  return isInRepository(path, place) ? 'worktree' : 'outside';
}

function isInRepository(path: Resolved, place: Place): boolean {
  const { repository } = rootsOf(place);
  if (repository === undefined || path.from !== 'root') return false;
  const name = `/${path.names.join('/')}`;
  return repositoryOfWorktree(name) === repository || name.startsWith(`${repository}/`);
}

/** The part of a path that says what kind of file it is. The folders that the project lies in say nothing. */
export function ownPart(path: Resolved, place: Place): string {
  const { project } = rootsOf(place);
  return path.names.slice(isBelow(path, project) ? project.names.length : -2).join('/');
}

/** `spelt` is the path as `spell` gives it. */
export function isSecret(path: Resolved, place: Place, spelt: string): boolean {
  // A search's filter, such as `.env*`, has wildcards that the shell has not seen.
  const filled = (name: string) =>
    (/^\.\w/.test(name) && HIDDEN_SECRETS.find((each) => nameMayMatch(name.replaceAll('*', ANY_CHARACTERS), each))) ||
    name;
  const isPattern = (name: string) => hasGap(name) || name.includes('*');
  const names = isPattern(spelt) && path.names.map((name) => (isPattern(name) ? filled(name) : name));
  const name = names ? spell({ ...path, names }, place) : spelt;
  return SECRET.test(name) && !NOT_SECRET.test(name);
}

/**
 * The folder that an approval of a write outside the project covers: a sibling of the project, or a folder two steps
 * from where the two paths part. Undefined for a file that lies higher than that.
 */
export function folderOf(path: Resolved, place: Place): Resolved | undefined {
  const { project, home } = rootsOf(place);
  let shared = 0;
  while (shared < project.names.length && path.names[shared] === project.names[shared]) shared++;
  const inHome = home && isBelow(path, home) ? home.names.length : 0;
  const other = path.names[shared] ?? '';
  const isSibling = shared === project.names.length - 1 && shared > 0 && !/^(?:\.|Library$)/.test(other);
  // Each program has its own folder in `~/Library/Application Support` or `~/.local/share`.
  const steps = inHome > 0 && /^(?:Library|AppData|\.local)$/.test(path.names[inHome] ?? '') ? 3 : 2;
  const depth = isSibling || path.up > 0 ? shared + 1 : Math.max(shared, inHome) + steps;
  if (path.names.length >= depth) return { ...path, names: path.names.slice(0, depth) };
  return undefined;
}
