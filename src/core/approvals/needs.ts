// What must have been approved before a call may go unasked: one need for each target of each concern.
// All of it comes from the stored call, so an approval holds no secret, and the card offers just what is then given.
import type { Action } from '../call/action';
import type { Concern } from '../call/decision';
import type { Json } from '../call/json';
import { MASK, type Masked } from '../call/masked';
import type { Target } from '../call/target';
import { jsonText } from '../journal/canonical';
import { askedAction, type Draft } from '../journal/record';
import { rulingOf } from '../policy/sections';
import { hiddenReasonAt } from '../policy/lookup';
import type { Policy, Ruling } from '../policy/policy';
import { clip, quote } from '../policy/values';

export type AskedCall = Pick<Draft, 'id' | 'action' | 'decision' | 'masked' | 'cut'>;

/** Something that an approver can allow for later calls. */
export interface Grant {
  ruling: Ruling;
  /** Equal for two calls only if the ruling asks about the same thing in both. */
  subject: string;
  /** In words that follow "covers". */
  what: string;
  kind: 'target' | 'arguments' | 'tool' | 'server';
}

interface Need {
  concern: Concern;
  /** Any one of these meets it, and the narrowest is first. With none, a person is asked every time. */
  grants: Grant[];
}

/** The services under which an agent's own tools are called. They are no server. */
const OWN_TOOLS = ['tools', 'claude-code', 'codex', 'gemini'];

/** What equal arguments mean depends on these too. */
const WHOLE_CALL = ['service', 'operation', 'arguments', 'cwd', 'workdir', 'home', 'links'] as const;

function needsOfConcern(concern: Concern, ruling: Ruling | undefined, stored: Masked<Action>): Grant[][] {
  const { targets = [], values } = concern;
  const { service, operation, agent, arguments: args } = stored.value;
  const isHidden = (...members: string[]) => members.some((member) => hiddenReasonAt(stored, [member]));
  if (concern.effect !== 'ask' || !ruling?.remember || isHidden('service', 'operation')) return [[]];
  if (ruling.remember.length > 0 && !values) return [[]];

  const named = Object.entries(values ?? {}).map(([path, value]) => `${path} = ${quote(value)}`);
  const within = values ? ` with ${named.join(' and ')}` : '';
  const grant = (kind: Grant['kind'], what: string, ...parts: (Json | undefined)[]): Grant[] => {
    const subject = jsonText([kind, values, ...parts].map((part) => part ?? null));
    return subject.includes(MASK) ? [] : [{ ruling, kind, subject, what }];
  };
  const equalArguments = () => {
    const what = `${operation} with exactly ${clip(jsonText(args), 200)}`;
    return isHidden(...WHOLE_CALL) ? [] : grant('arguments', what, ...WHOLE_CALL.map((member) => stored.value[member]));
  };
  const tool = () => grant('tool', values ? operation + within : `every call of ${operation}`, service, operation);
  const ofTarget = (target: Target) => {
    if (target.reach === 'target') return grant('target', target.covers + within, target.effect, target.covers);
    return target.reach === 'arguments' || target.reach === 'untold' ? equalArguments() : [];
  };

  if (targets.length > 0) return targets.map(ofTarget);
  if (concern.rule) return [values ? tool() : equalArguments()];
  const isServer = service !== agent && !OWN_TOOLS.includes(service);
  return [[...tool(), ...(isServer ? grant('server', `every tool of ${service}${within}`, service) : [])]];
}

/** `policy` is the one that made the decision. */
export function needsOf(policy: Policy, call: AskedCall): Need[] {
  const stored = askedAction(call);
  return (call.decision.concerns ?? []).flatMap((concern) => {
    const ruling = rulingOf(policy, concern, call.action.agent);
    return needsOfConcern(concern, ruling, stored).map((grants) => ({ concern, grants }));
  });
}

/** What an approver who answers for later calls gives, each thing once. With `widest`, a whole server for a tool. */
export function grantsOffered(needs: Need[], widest = false): Grant[] {
  // Equal arguments would bring back whatever cannot be remembered, so approving them would cover nothing.
  const isPartial = needs.some((need) => need.grants.length === 0);
  const grants = needs
    .flatMap((need) => need.grants.at(widest ? -1 : 0) ?? [])
    .filter(({ kind }) => !(isPartial && kind === 'arguments'));
  return [...new Map(grants.map((grant) => [`${grant.ruling.line} ${grant.subject}`, grant])).values()];
}
