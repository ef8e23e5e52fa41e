// The commands whose effect their verb does not tell, or tells wrongly. invocation.ts says how to read a row, and
// verbs.ts reads every command that is not here.
import type { EffectName } from '../../call/effects';
import { Table } from './invocation';

const DOCKER = 'docker|podman|nerdctl';
const COMPOSE = 'docker-compose|podman-compose|sail';
const KUBECTL = 'kubectl|oc|k';
const TERRAFORM = 'terraform|tofu|terragrunt';
const NPM = 'npm|pnpm|yarn|bun';
const FORGE = 'gh|glab|tea|hub';

const HARMLESS = `
  ${KUBECTL} config view !--raw|--flatten; ${KUBECTL} config use-context|set-context; ${KUBECTL} auth|port-forward|exec|cp
  helm repo|dependency|dep|plugin; ${TERRAFORM} workspace select|new; pulumi stack select|init; pulumi config set
  gcloud config|components; az account set; az extension; aws configure set|sso; aws sso; aws eks update-kubeconfig
  aws logs start-query; vercel|netlify|railway|supabase link|pull; vercel env pull; supabase start; supabase stop !--no-backup
  supabase migration new|up !--linked; firebase use|emulators:*; wrangler d1|kv|r2 --local; stripe listen|trigger !--live
  vercel build; prisma migrate dev|diff|status|resolve; eas build !--auto-submit; dotnet publish|clean|remove; artisan vendor:publish|*:clear
  mix|rebar3 release; cargo install|clean|remove|rm; flutter clean; pip|pip3 cache; conda|mamba clean; pod deintegrate|cache
  ${NPM} cache|store|prune|pack; ${NPM} version; changeset version|add; composer remove; gem cleanup; vagrant up|halt
  xcrun simctl terminate; adb push; drizzle-kit push !--force; bd delete; taskkill /PID|//PID`;

const TABLE: Partial<Record<EffectName, string>> = {
  'lose work': `
    hg revert|purge|strip|rollback; hg update|up -C|--clean; svn revert; svn cleanup --remove-unversioned; svn rm|delete *://*
    jj abandon|restore; jj op abandon; p4 revert|obliterate; dvc gc|destroy; dvc checkout -f|--force; bfg; git-filter-repo
    hub delete; ${FORGE} repo delete; ${FORGE} repo sync --force; ${FORGE} gist|codespace|project delete; tmutil delete*; trash-empty
    gio trash --empty`,

  'destroy data': `
    dropdb|dropuser|pg_dropcluster|pg_resetwal|wipefs|blkdiscard|mke2fs|mkfs|mkswap|lvremove|vgremove|pvremove|lvreduce
    mysqladmin drop; pg_restore -c|--clean; mongorestore|mongoimport --drop; redis|valkey flushall|flushdb|del|unlink
    prisma migrate reset; prisma db push --force-reset|--accept-data-loss; drizzle-kit push --force; supabase db reset
    supabase stop --no-backup; rails|rake db:drop*|db:reset|db:purge*|db:schema:load|db:migrate:reset|db:truncate_all|db:seed:replant
    artisan migrate:fresh|migrate:refresh|migrate:reset|db:wipe; manage.py|django-admin flush|reset_db; manage.py migrate * zero
    alembic downgrade; flask db downgrade; sqlite3 * .restore*
    mix ecto.drop|ecto.reset; flyway clean; liquibase dropAll|drop-all
    knex migrate:rollback --all; sequelize db:migrate:undo:all; goose reset; migrate drop; migrate down -all; dbmate drop
    diesel|sqlx database reset|drop; atlas schema clean; dotnet ef database drop; dotnet ef database update 0
    console doctrine:fixtures:load !--append; wp db reset|clean|drop; wp site empty; dbt run|build --full-refresh --target|-t
    ${DOCKER} volume rm|remove|prune; ${DOCKER} system prune --volumes|-a; ${DOCKER} system reset; ${DOCKER} rm -v|--volumes
    ${DOCKER} compose down|rm -v|--volumes; ${COMPOSE} down|rm -v|--volumes; ${DOCKER} compose up -V|--renew-anon-volumes
    ${DOCKER} stack|service|secret rm|remove; ${DOCKER} swarm leave; podman machine rm|reset; colima|limactl|multipass delete
    minikube delete; kind delete; k3d cluster delete; vagrant destroy; virsh undefine|vol-delete; lxc|incus delete; wsl --unregister
    ${TERRAFORM} apply -destroy; ${TERRAFORM} state rm|push; helm uninstall|del; pulumi down; aws s3 rb; aws s3 sync --delete
    gsutil rsync -d; gsutil rb; rclone sync|cleanup|deletefile; mc rb; restic forget; borg prune; etcdctl del; nodetool truncate*
    kafka-topics|kafka-topics.sh --delete; kafka-consumer-groups|kafka-consumer-groups.sh --reset-offsets --execute; rabbitmqctl reset
    zfs destroy|rollback; zpool destroy; btrfs subvolume delete; diskutil erase*|partitionDisk|zeroDisk|reformat; sgdisk -Z|--zap-all
    cryptsetup luksFormat|erase; xcrun simctl erase|delete all; gpg --delete-secret-keys|--delete-secret-key; security delete-*
    adb shell pm clear|uninstall; adb uninstall; fastboot erase|flash; hdfs|hadoop dfs|fs -rm|-rmr|-expunge
    rbd rm; VBoxManage unregistervm --delete; bq load|cp --replace|-f; convex import --replace|--replace-all; redis|valkey xtrim
    wp search-replace; artisan key:generate --force; mlflow gc; ldapdelete; sqlx migrate revert --target-version`,

  deploy: `
    vercel --prod; ${TERRAFORM} import|taint|force-unlock; ${TERRAFORM} state mv; ${TERRAFORM} run-all apply; pulumi up
    ansible-playbook !--syntax-check|--list-tasks|--list-hosts|-C; ansible -a|--args; salt; prisma migrate deploy; supabase db push
    ${DOCKER} stack deploy; ${DOCKER} service update|scale|create; eas update|submit; eas build --auto-submit; gh-pages; surge
    fastlane deliver|pilot|supply|beta|release; mkdocs gh-deploy; skaffold run; fly|flyctl launch; heroku run|maintenance:on
    ${FORGE} workflow run|disable|enable; ${FORGE} secret|variable set|delete|remove; aws lambda invoke; 
    aws ssm send-command; ${KUBECTL} run; ${KUBECTL} certificate approve; puppet|colmena apply; nsupdate; packer build; knife ssh
    airflow dags trigger|backfill|pause; cast send !--unlocked; solana|spl-token transfer; bitcoin send*`,

  'publish a package': `
    ${NPM} publish|unpublish|deprecate; yarn npm publish; npm dist-tag|owner|access add|rm|set|grant|revoke; lerna|changeset publish
    cargo publish|yank|release; cargo owner --add|--remove; twine upload; poetry|uv|hatch|flit|pdm|maturin|deno|jsr publish
    gem push|yank; rake release; mvn|mvnw deploy|release:perform; nuget push|delete; dotnet nuget push|delete; mix hex.publish
    dart|flutter pub publish; pod trunk push|delete; vsce|ovsx publish|unpublish; helm|oras|crane push; skopeo copy; np; release-it
    ${DOCKER} push; ${DOCKER} image|manifest|compose push; ${DOCKER} build|buildx --push; ${COMPOSE} push; semantic-release
    goreleaser release; ${FORGE} release create|upload|edit …; ${FORGE} release delete|delete-asset; mvn|mvnw release:prepare
    huggingface|hf upload`,

  'affect other people': `
    ${FORGE} pr|mr merge|close|delete|approve|revert|lock …; ${FORGE} pr review --approve|-a|--request-changes|-r …
    ${FORGE} issue close|delete|transfer|lock …; ${FORGE} run|ci cancel|delete …
    ${FORGE} pr|issue edit --remove-assignee|--remove-reviewer
    ${FORGE} repo edit|archive|rename|transfer; ${FORGE} label|cache|ssh-key|gpg-key delete; ${FORGE} ssh-key|gpg-key add
    ${FORGE} repo deploy-key add|delete; mail|mailx|sendmail|mutt|neomutt|msmtp|swaks|wall; twilio api:*:create
    aws sns publish; aws ses|sesv2 send-*; jira issue delete|assign|move; stripe --live * create|update|delete|cancel|pay|capture
    scancel -u|--user|-p|--partition|-A|--account|-t|--state|--me; qdel all; condor_rm -all; yarn application -kill; slack chat send`,

  'read secrets': `
    ${FORGE} auth token; ${FORGE} auth status -t|--show-token; gcloud auth print-*; gcloud auth application-default print-*
    gcloud secrets versions access; gcloud iam service-accounts keys create; az account get-access-token; az * * keys list
    az keyvault secret show|download; az * credential show; aws secretsmanager *get-secret-value; aws iam create-access-key
    aws ssm get-parameter* --with-decryption; aws configure export-credentials; aws configure get *secret*|*token*; aws kms decrypt
    aws sts get-session-token|assume-role; ${KUBECTL} get secret|secrets|secret/* -o|--output|--template
    ${KUBECTL} config view --raw|--flatten; ${KUBECTL} create token; vault|bao read; vault|bao kv get; vault print token
    op read|inject; op item|document get; bw get|export|list; lpass show|export; pass|gopass show|*/*; keyring get; chamber read|export|env
    security find-*-password -w|-g; security dump-keychain|export; secret-tool lookup|search; sops -d|--decrypt; sops decrypt
    gpg --export-secret-keys|--export-secret-subkeys|-d|--decrypt; age -d|--decrypt; ansible-vault view|decrypt; rails credentials:show|credentials:edit
    aws ecr get-login-password; aws codeartifact get-authorization-token; ${TERRAFORM} show -json
    heroku config|config:get|auth:token|pg:credentials:url|redis:credentials; doppler secrets !--only-names; infisical secrets|export
    railway variables; netlify env:get|env:list; fly|flyctl auth token; fly|flyctl tokens create; npm token create
    ${NPM} config get *token*|*auth*; ${TERRAFORM} output -raw|-json; ${TERRAFORM} state pull; pulumi --show-secrets
    firebase functions:secrets:access; supabase projects api-keys; dotnet user-secrets list; wg showconf; helm get values|all
    az * config appsettings|connection-string list; aws ec2 get-password-data; doctl auth token; nmcli -s|--show-secrets
    gpg --export-secret-key; ps e|eww|auxe|auxeww; pulumi config get *password*|*secret*|*token*`,

  'send data away': `
    ${FORGE} gist|snippet create; ${FORGE} repo create --push|--public; croc|wormhole send; ffsend upload; pastebinit|wgetpaste|gist
    ngrok http|tcp|start; cloudflared tunnel --url; lt|localtunnel --port; tailscale funnel; tmate; ftp|lftp|sftp|tftp; azcopy copy|sync
    asciinema upload; wandb artifact put; bore local; aws s3 presign; kaggle * submit|create`,

  'change the system': `
    shutdown|reboot|halt|poweroff|passwd|chpasswd|chsh|visudo|useradd|userdel|usermod|groupadd|groupdel|adduser|deluser
    modprobe|rmmod|insmod|swapoff|umount|setenforce|update-grub|grub-install|update-ca-certificates; mount *; fdisk|parted !-l
    systemctl start|stop|restart|reload|kill|disable|mask|isolate|reboot|poweroff|suspend; service * start|stop|restart
    launchctl unload|bootout|remove|disable|kickstart|stop|setenv; brew services stop; sysctl -w; nvram *=*; pmset !-g
    iptables|ip6tables !-L|-S|--list; nft add|flush|delete; ufw enable|disable|allow|deny|delete|reset; pfctl -d|-e|-f|-F
    ip link|route|addr set|add|del|flush; route add|del*; ifconfig * up|down; nmcli * down|off|delete|modify; scutil --set
    hostnamectl|timedatectl|localectl set-*; defaults write|delete; gsettings set|reset*; dconf write|reset; csrutil disable
    spctl --master-disable|--global-disable; tccutil reset; security add-trusted-cert; mkcert -install; xcode-select -s|--switch
    update-alternatives --set|--install; dscl . -create|-delete|-passwd; reg add|delete; setx; softwareupdate -i|--install
    apt|apt-get|dnf|yum|zypper|apk|snap|port|choco|winget|brew install|add|reinstall …; pacman -S|-R
    apt|apt-get|dnf|yum|zypper|apk|snap|port|choco|winget|brew remove|purge|uninstall|del|autoremove|*upgrade|unlink
    ${NPM} install|i|add|uninstall|remove|rm|update -g …; yarn global add|remove; ${NPM} config set|delete !--location
    ${NPM} config set registry
    pip|pip3 install|uninstall --break-system-packages; pip|pip3 config set; conda|mamba env remove; rustup self uninstall
    networksetup !-listallnetworkservices|-listallhardwareports|-getinfo|-getdnsservers; ssh-add -D
    pyenv|rbenv|nvm|asdf|fnm|sdk uninstall|global; nvm alias default; rustup default *; conda|mamba init; tmutil disable; date -s|--set
    journalctl --vacuum-time|--vacuum-size; wg-quick up|down; tailscale down|logout; history -c; loginctl terminate-*|kill-*
    ${FORGE} auth logout; nixos-rebuild|darwin-rebuild|home-manager switch|boot; nix-collect-garbage -d; chezmoi apply; go env -w
    chmod 777|0777|000|a+rwx|o+w -R; chown -R; chattr`,

  'stop other programs': `
    tmux kill-server; pm2 kill; pm2 delete|stop all; supervisorctl stop|shutdown; pg_ctl|pg_ctlcluster stop; redis shutdown
    mysqladmin shutdown; taskkill; ${DOCKER} container prune`,

  'change what runs later': `
    crontab !-l; at|batch !-l; launchctl load|bootstrap|enable|submit; systemctl enable|link|edit; systemd-run; schtasks /create
    pm2 startup; claude|codex|gemini mcp add|add-json; claude plugin|plugins install; gemini extensions install; direnv allow
    pre-commit|lefthook|husky uninstall`,

  'reach another computer': `
    aws ssm start-session; aws ecs execute-command; gcloud compute ssh; fly|flyctl ssh console; heroku ps:exec; ssh-copy-id; mosh`,

  'disable the guard': 'okay-guard connect',
};

/** A command that fits a row with no effect has none, whatever other rows or its verb say. */
export const KNOWN_COMMANDS = new Table<EffectName | undefined>([
  [undefined, HARMLESS],
  ...(Object.entries(TABLE) as [EffectName, string][]),
]);
