import { create } from 'zustand';
import { shop } from '../../connections/shop/shop';
import type { Service } from '../../core/guard/service';
import type { Offer, Opened } from '../../connections/mcp/connection';
import { McpLink } from '../../connections/mcp/link';
import { neverLeft } from '../../connections/mcp/never-left';
import { createSetting } from '../kit/setting';
import { reportProblem } from '../shell/problems';
import { type KeyChoice, keyOf, NO_KEY, rememberedKeys, setKey } from './keys-store';

/** An MCP server, with the tools that it last offered, so that it need not be contacted until it is used. */
export interface Server extends Offer {
  name: string;
  url: string;
  needsKey: boolean;
}

export const servers = createSetting<Server[]>('mcp-servers', []);

/** Why this tab last failed to reach each server, by its name. */
export const useServerProblems = create(() => new Map<string, string | undefined>());

/** This tab's way to each server, by its name. */
const links = new Map<string, McpLink>();

export const keyOwner = (name: string) => `service:${name}`;

/** The services that calls can be sent to, the sample shop first. */
export const useServices = create<{ services: (Service & Pick<Offer, 'instructions'>)[] }>(() => ({
  services: [shop],
}));

servers.subscribe((all) => {
  for (const linked of links.keys()) if (!all.some(({ name }) => name === linked)) replaceLink(linked);
  useServices.setState({ services: [shop, ...all.map(serviceOf)] });
});

/** Connects afresh and, if that works, stores the server with its tools. One that fails leaves nothing changed. */
export async function connectServer(name: string, url: string, key: KeyChoice): Promise<Opened> {
  const link = linkTo(name, url, key.value);
  const opened = await link.reach();
  if (!opened.ok) return opened;
  const server = { name, url, needsKey: key.value !== '', ...opened.connection.offer };
  await setKey(keyOwner(name), url, key);
  replaceLink(name, link);
  await servers.update((all) =>
    all.some((each) => each.name === name) ? all.map((each) => (each.name === name ? server : each)) : [...all, server],
  );
  return opened;
}

export async function removeServer({ name, url }: Server): Promise<void> {
  await setKey(keyOwner(name), url, NO_KEY);
  await servers.update((all) => all.filter((server) => server.name !== name));
}

function serviceOf({ name, url, needsKey, operations, instructions }: Server): Service & Pick<Offer, 'instructions'> {
  const noHeader = `The authorization header of ${name} was not remembered. Enter it again in Settings.`;

  /** Undefined while the header is missing. */
  async function currentLink(): Promise<McpLink | undefined> {
    await rememberedKeys.ready;
    const authorization = keyOf(keyOwner(name), url).value;
    if (needsKey && authorization === '') return undefined;
    const link = links.get(name);
    if (link?.endpoint.url === url && link.endpoint.authorization === authorization) return link;
    replaceLink(name, linkTo(name, url, authorization));
    return links.get(name);
  }

  return {
    name,
    operations,
    instructions,
    address: url,
    async obstacle(operation) {
      const link = await currentLink();
      // The server may have gained the tool since its list was stored.
      if (!operations.some((each) => each.name === operation)) await link?.refresh();
      return link ? undefined : noHeader;
    },
    send: async (...call) => (await currentLink())?.send(...call) ?? neverLeft(noHeader),
  };
}

function linkTo(name: string, url: string, authorization: string): McpLink {
  const link: McpLink = new McpLink({ url, authorization }, (opened) => {
    if (links.get(name) !== link) return;
    noteProblem(name, opened.ok ? undefined : opened.problem);
    if (!opened.ok) return;
    const refreshed = (server: Server) => (server.name === name ? { ...server, ...opened.connection.offer } : server);
    servers.update((all) => all.map(refreshed)).catch(reportProblem);
  });
  return link;
}

function replaceLink(name: string, link?: McpLink): void {
  void links.get(name)?.close();
  if (link) links.set(name, link);
  else links.delete(name);
  noteProblem(name, undefined);
}

function noteProblem(name: string, problem: string | undefined): void {
  useServerProblems.setState((problems) => new Map(problems).set(name, problem), true);
}
