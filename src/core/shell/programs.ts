// How common programs read their arguments. A program that is not here names each of its operands as a path.

/** Each list of options is parted by spaces. */
export interface Program {
  /** Options whose value is no path. */
  text?: string;
  /** Options whose value is a path that is read, one that is written, and a directory to work in. */
  reads?: string;
  writes?: string;
  directory?: string;
  /** Options that take no value, where they may stand before a subcommand. */
  flags?: string;
  /** Spellings of one option, joined by `=`. */
  same?: string;
  /** One dash begins a whole word, as in `find -delete`, and not a bundle of letters. */
  wordOptions?: true;
  /** What the operands are. `copy` reads all but the last, which it writes. `move` also removes them. */
  operands?: 'text' | 'names' | 'writes' | 'removes' | 'copy' | 'move';
  /** The first operand is a pattern, a script or a mode, unless one of these options gave it. */
  firstIsText?: string;
  /** With one of these options, the operands are written. */
  inPlace?: string;
  /** The first operand is a subcommand. `git push` below adds to `git`. */
  subcommands?: true;
  /** It changes the directory that it works in. */
  changesDirectory?: true;
}

const RECURSIVE = '-r=-R=--recursive';
const FORCE = '-f=--force';
const TARGET = '-t --target-directory';
const CONTEXT = '-A -B -C -m --max-count --context --after-context --before-context';

const TABLE: Record<string, Program> = {
  [`echo printf true false : sleep exit return break continue shift wait jobs set unset export local declare typeset
    readonly read let shopt trap alias umask ulimit which type whereis whoami id uname hostname date pwd seq expr tr yes
    basename dirname printenv ps pgrep lsof man help history nproc free uptime ping dig nslookup`]: {
    operands: 'text',
  },
  'kill pkill killall': { operands: 'text', text: '-s --signal -u', same: '-f=--full -9=-KILL=-SIGKILL' },
  'cat less more wc stat file du df realpath readlink nl tac cmp comm od xxd strings fuser md5sum sha256sum shasum': {
    operands: 'names',
  },
  ls: { operands: 'names', text: '-I --ignore --hide', same: '-a=--all -R=--recursive' },
  tree: { operands: 'names', text: '-I -P -L', writes: '-o' },
  'head tail': { operands: 'names', text: '-n -c --lines --bytes', same: '-f=--follow' },
  cut: { operands: 'names', text: '-d -f -c -b' },
  sort: { operands: 'names', text: '-k -t -S', writes: '-o' },
  uniq: { operands: 'names', text: '-f -s -w' },
  diff: { operands: 'names', text: '-x --exclude -I -U' },
  'grep egrep fgrep': {
    operands: 'names',
    firstIsText: '-e --regexp -f --file',
    text: `${CONTEXT} -e --regexp --exclude --exclude-dir --include -d`,
    reads: '-f --file',
    same: `${RECURSIVE} -i=--ignore-case`,
  },
  'rg ag': {
    operands: 'names',
    firstIsText: '-e --regexp -f --file --files',
    text: `${CONTEXT} -e --regexp -g --glob --iglob -t --type -T --type-not -r --replace -M -j --max-depth --sort --color`,
    reads: '-f --file',
  },
  'sed gsed': {
    operands: 'names',
    firstIsText: '-e --expression -f --file',
    text: '-e --expression',
    reads: '-f --file',
    inPlace: '-i',
    same: '-i=--in-place -n=--quiet',
  },
  'awk gawk': { operands: 'names', firstIsText: '-f', text: '-F -v -i', reads: '-f', inPlace: '-i' },
  'jq yq': {
    operands: 'names',
    firstIsText: '-f',
    text: '--arg --argjson',
    reads: '-f',
    inPlace: '-i',
    same: '-i=--inplace',
  },
  'perl ruby': { firstIsText: '-e -E', text: '-e -E -M', inPlace: '-i' },
  'python python3': { text: '-c -m -W -X' },
  'node bun deno tsx': { text: '-e --eval -p --print' },
  pytest: { text: '-k -m -n -p' },
  'psql mysql': { text: '-c -e --command --execute -U -u -h -d' },
  rm: { operands: 'removes', same: `${RECURSIVE} ${FORCE}` },
  'rmdir unlink shred trash rimraf': { operands: 'removes' },
  'touch tee mkdir mkfifo': {
    operands: 'writes',
    text: '-m --mode -d -t',
    reads: '-r',
    same: '-p=--parents -a=--append',
  },
  truncate: { operands: 'writes', text: '-s --size' },
  'gzip gunzip bzip2 xz vi vim nano ed': { operands: 'writes' },
  'chmod chown chgrp': { operands: 'writes', firstIsText: '--reference', same: '-R=--recursive' },
  'cp ln': { operands: 'copy', writes: TARGET, same: `${RECURSIVE} ${FORCE} -s=--symbolic` },
  install: { operands: 'copy', writes: TARGET, text: '-m -o -g', inPlace: '-d' },
  rsync: { operands: 'copy', text: '-e --exclude --include --filter', same: '-r=--recursive' },
  scp: { operands: 'copy', text: '-P -o', reads: '-i -F' },
  mv: { operands: 'move', writes: TARGET, same: FORCE },
  'ssh-keygen': { operands: 'text', text: '-t -b -C -N -P', reads: '-f' },
  ssh: { operands: 'text', text: '-p -o -l -L -R -J', reads: '-i -F' },
  curl: {
    operands: 'text',
    text: '-X --request -H --header -u --user -A -e -w -m -x -b -d --data --data-raw --data-binary --data-urlencode --json -F --form',
    reads: '-T --upload-file -K --config --cacert --cert --key',
    writes: '-o --output-dir -c --cookie-jar -D --dump-header',
    same: '-X=--request -d=--data -o=--output -O=--remote-name -k=--insecure -T=--upload-file -F=--form -L=--location',
  },
  wget: { operands: 'text', reads: '-i --post-file', writes: '-O --output-document -P --directory-prefix -o' },
  tar: {
    text: '--exclude',
    reads: '-f --file -C --directory',
    same: '-x=--extract -c=--create -f=--file -C=--directory',
  },
  unzip: { text: '-x -P', writes: '-d' },
  zip: { text: '-x -P' },
  patch: { operands: 'writes', text: '-p', reads: '-i --input', directory: '-d --directory', changesDirectory: true },
  'gcc g++ cc clang rustc pandoc': { writes: '-o' },
  'prettier eslint gofmt clang-format': { inPlace: '--write -w --fix -i' },
  'find java openssl ffmpeg': { wordOptions: true },
  'go terraform tofu': {
    subcommands: true,
    wordOptions: true,
    text: '-run -var',
    writes: '-o',
    directory: '-C -chdir',
  },
  make: { directory: '-C --directory', reads: '-f', text: '-j' },
  'npm pnpm yarn': {
    subcommands: true,
    text: '-w --workspace --filter -F --registry --loglevel --tag --access --otp',
    directory: '--prefix -C --dir --cwd',
    flags: '-s --silent -g --global -r --recursive -y --yes -q --quiet',
    same: `-g=--global -D=--save-dev ${FORCE}`,
  },
  'cargo pip pip3 uv poetry brew apt apt-get systemctl': { subcommands: true, flags: '-q --quiet -y -v --user' },
  'docker podman': {
    subcommands: true,
    text: '-H --host --context -e --env --name --format --filter -p',
    same: `${FORCE} -a=--all`,
  },
  'kubectl helm': {
    subcommands: true,
    text: '-n --namespace --context -l --selector -o --output',
    reads: '--kubeconfig',
    same: '-n=--namespace -A=--all-namespaces',
  },
  'aws gcloud az': { subcommands: true, text: '--profile --region --project --output --query' },
  gh: { subcommands: true, text: '-R --repo -t -b -q --jq --json --notes', same: '-X=--method' },
  git: {
    subcommands: true,
    text: '-c --config-env --namespace',
    reads: '--git-dir',
    directory: '-C --work-tree',
    flags: '--no-pager -P -p --paginate --bare --no-optional-locks --literal-pathspecs',
  },
  'git log,git show,git diff,git blame,git shortlog': {
    text: '-S -G -n -L --grep --author --since --until --format --pretty',
  },
  'git grep': { firstIsText: '-e -f', text: `${CONTEXT} -e` },
  'git commit': {
    text: '-m --author --date',
    reads: '-F --file',
    same: '-m=--message -a=--all -n=--no-verify',
    changesDirectory: true,
  },
  'git push': { operands: 'text', text: '-o', same: `${FORCE} -d=--delete -u=--set-upstream -n=--dry-run` },
  'git fetch,git remote,git rev-parse,git rev-list,git merge-base': { operands: 'text' },
  'git branch,git tag': { operands: 'text', text: '-m', same: `${FORCE} -d=--delete` },
  'git pull,git merge,git rebase,git cherry-pick,git revert,git switch': {
    operands: 'text',
    text: '-m',
    same: `${FORCE}=--discard-changes -i=--interactive`,
    changesDirectory: true,
  },
  'git add,git apply,git am,git reset,git stash,git init': {
    text: '-m',
    same: `${FORCE} -A=--all`,
    changesDirectory: true,
  },
  'git checkout,git restore': { operands: 'writes', text: '-b -B -s --source', same: FORCE, changesDirectory: true },
  'git rm,git clean': { operands: 'removes', text: '-e', same: `${FORCE} -n=--dry-run`, changesDirectory: true },
  'git mv': { operands: 'move' },
  'git worktree': { text: '-b -B --reason' },
  'git config': { operands: 'text', text: '--type --default', reads: '-f --file' },
  'git clone': { text: '-b --branch --depth' },
};

const PROGRAMS = new Map(
  Object.entries(TABLE).flatMap(([names, program]) =>
    names.split(names.startsWith('git ') ? ',' : /\s+/).map((name) => [name, program] as const),
  ),
);

/** What these options mean in nearly every program that has them. */
export const USUAL = {
  text: '--message --body --title --description',
  writes: '--output --outfile --out-dir --outDir',
};

export const programNamed = (name: string): Program | undefined => PROGRAMS.get(name);

/** `/usr/bin/git` and `git.exe` are `git`. */
export const nameOf = (program: string): string => program.slice(program.lastIndexOf('/') + 1).replace(/\.exe$/i, '');

export const lists = (list: string | undefined, option: string): boolean => ` ${list ?? ''} `.includes(` ${option} `);
