// What the user copies to connect each kind of agent, with the real paths of their computer where those are known.
import { shellWord } from '../../../core/text/shell-word';
import type { Installation } from '../../../client/relay-frames';
import type { AgentKind } from './kinds';

export interface Snippet {
  /** Says where it goes. */
  caption: string;
  code: string;
}

export interface Setup {
  /** Letters, digits, `.`, `_` and `-` only, so that it needs no escaping. */
  agent: string;
  /** The studio's address. */
  studio: string;
  /** Absent until a relay has been paired. */
  installation?: Installation;
}

/** A Windows path is quoted for its own shells. */
const typedWord = (word: string) => (/^[a-z]:\\/i.test(word) ? `"${word}"` : shellWord(word));

function commandWords({ installation }: Setup, ...words: string[]): string[] {
  const { command = ['okay-guard'], home } = installation ?? {};
  return [...command, ...(home === undefined ? [] : ['--home', home]), ...words];
}

export const commandLine = (setup: Setup, ...words: string[]) =>
  commandWords(setup, ...words)
    .map(typedWord)
    .join(' ');

/** The package is not on the npm registry, so a project links to the copy that serves the relay. */
const install = ({ installation }: Setup): Snippet => ({
  caption: "In your project's folder",
  code: `npm install --ignore-scripts ${shellWord(installation?.root ?? '/path/to/okay-guard')}`,
});

function connectLine({ agent, installation }: Setup): string {
  const home = installation?.home === undefined ? '' : `, home: ${JSON.stringify(installation.home)}`;
  return `import { connect } from "okay-guard/client";

// A run is one conversation. For each further one, use guard.with({ run }).
const guard = connect({ agent: "${agent}", run: crypto.randomUUID()${home} });`;
}

const framework = (use: string) => (setup: Setup) => [
  install(setup),
  { caption: 'Where your agent gets its tools', code: `${connectLine(setup)}\n\n${use}` },
];

const node = (setup: Setup) => `${connectLine(setup)}

const greet = guard.wrap("greet", ({ name }) => "Hello, " + name);
console.log(await greet({ name: "Ada" }));`;

/** A module from another origin needs CORS headers, which a plain static host does not send. A script needs none. */
const page = ({ agent, studio }: Setup) => `<button id="greet">Greet</button>
<script src="${new URL('client.global.js', studio).href}"></script>
<script type="module">
  // The same as a module: ${new URL('client.js', studio).href}
  const { connect } = okayGuard;

  // A run is one conversation. For each further one, use guard.with({ run }).
  const guard = connect({ agent: "${agent}", run: "visit-" + Date.now(),
    studio: "${studio}" });
  const greet = guard.wrap("greet", ({ name }) => "Hello, " + name);

  // The first call opens the studio's window, so it must come from a click.
  document.querySelector("#greet").onclick = async () =>
    document.body.append(JSON.stringify(await greet({ name: "Ada" })));
</script>`;

const relayFile = ({ installation }: Setup) => `${installation?.home ?? '~/.okay-guard'}/relay.json`;

const python = (setup: Setup) => `import http.client, json, pathlib, uuid

# A run is one conversation. Give each further one its own.
run = str(uuid.uuid4())

def post(path, message):
    file = pathlib.Path(${JSON.stringify(relayFile(setup))}).expanduser()
    relay = json.loads(file.read_text())
    link = http.client.HTTPConnection(relay["url"].split("//")[1])
    headers = {"Authorization": "Bearer " + relay["token"]}
    link.request("POST", path, json.dumps(message, default=str), headers)
    return json.load(link.getresponse())

def failed(answer):
    # For tools that answer with an error, where others raise one.
    return str(answer).startswith("Error:")

def guarded(tool, **arguments):
    call = {"id": str(uuid.uuid4()), "agent": "${setup.agent}", "service": "tools",
            "run": run, "operation": tool.__name__, "arguments": arguments}
    decision = post("/v1/calls", call)
    if decision["effect"] != "allow":
        return {"blocked": True, "reason": decision["reason"]}
    outcome = {"status": "error", "arguments": decision["arguments"]}
    try:
        answer = tool(**decision["arguments"])
        outcome.update(status="error" if failed(answer) else "ok", answer=answer)
        return answer
    finally:
        post(f"/v1/calls/{call['id']}/outcome", outcome)

def greet(name):
    return "Hello, " + name

print(guarded(greet, name="Ada"))`;

function curl(setup: Setup): string {
  const file = setup.installation?.home === undefined ? relayFile(setup) : shellWord(relayFile(setup));
  return String.raw`field() { sed -n "s/.*\"$1\": \"\(.*\)\".*/\1/p" ${file}; }
post() {
  curl -sS --noproxy '*' -H "Authorization: Bearer $(field token)" \
    -d "$2" "$(field url)$1"
}
# A run is one conversation. Each of its calls has an id of its own.
run="try-$$-$(date +%s)"
id="$run-1"

post /v1/calls '{"id": "'$id'", "agent": "${setup.agent}", "service": "tools",
  "run": "'$run'", "operation": "greet", "arguments": {"name": "Ada"}}'

# Do the work only if that said "allow". Then:
post /v1/calls/$id/outcome '{"status": "ok", "answer": "Hello, Ada"}'`;
}

function mcp(setup: Setup): string {
  const server = ['npx', '-y', '@modelcontextprotocol/server-filesystem', '.'];
  const [command, ...args] = commandWords(setup, 'mcp', '--service', 'files', '--agent', setup.agent, '--', ...server);
  const list = args.map((word) => JSON.stringify(word)).join(', ');
  return `"files": {\n  "command": ${JSON.stringify(command)},\n  "args": [${list}]\n}`;
}

const hooks = (kind: AgentKind) => (setup: Setup) => [
  { caption: 'Run once, and do what it says. Then start the agent', code: commandLine(setup, 'connect', kind) },
];

export const SNIPPETS: Record<AgentKind, (setup: Setup) => Snippet[]> = {
  node: (setup) => [install(setup), { caption: 'Save as try.mjs, and run node try.mjs', code: node(setup) }],
  'ai-sdk': framework('await generateText({ model, prompt, tools: guard.tools(tools) });'),
  'openai-agents': framework(
    'const agent = new Agent({ name, tools: guard.tools(tools) });\n// Its tools cannot see what the user wrote. Pass that on with guard.request(text).',
  ),
  langchain: framework('const agent = createAgent({ model, tools: guard.tools(tools) });'),
  'claude-code': hooks('claude-code'),
  codex: hooks('codex'),
  gemini: hooks('gemini'),
  mcp: (setup) => [
    { caption: "In your MCP client's list of servers. Your stdio server's command goes after --", code: mcp(setup) },
  ],
  page: (setup) => [{ caption: 'In your page', code: page(setup) }],
  python: (setup) => [{ caption: 'Save as try.py, and run python3 try.py', code: python(setup) }],
  curl: (setup) => [{ caption: 'In a terminal', code: curl(setup) }],
};
