// Remembered approvals: giving one, whether some cover a later call, and which a policy leaves standing.
import type { Action, ApprovalScope, Person } from '../call/action';
import { DAY_MS } from '../call/durations';
import { sha256 } from '../call/sha256';
import { projectOf } from '../call/worktrees';
import { askedAction } from '../journal/record';
import { programOf } from '../logic/program';
import { hiddenReasonAt } from '../policy/lookup';
import { once } from '../policy/once';
import type { Policy, Rule, Ruling } from '../policy/policy';
import { meaningOf, nodesOf } from '../policy/walk';
import { type AskedCall, type Grant, grantsOffered, needsOf } from './needs';

export const APPROVAL_DAYS = 30;

export interface Approval extends Pick<Action, 'agent' | 'via' | 'run' | 'cwd'> {
  /** Of the call at which it was given. */
  id: string;
  for: ApprovalScope;
  name?: string;
  time: string;
  until: string;
  /** `ruling` and `subject` are hashes. */
  covers: { ruling: string; subject: string; what: string }[];
}

/** What an approver chose besides approving the call. With `server`, a tool stands for all those of its server. */
export interface RememberChoice {
  for: ApprovalScope;
  server?: boolean;
}

/** A hash that changes with the ruling, or a `let`, fact or clause behind it, but not with its place or spacing. */
const hashesOf = once((policy: Policy) =>
  once((ruling: Ruling & Partial<Rule>) => {
    const logic = nodesOf(ruling.condition, 'goal').map(({ predicate }) => {
      const { facts, clauses } = programOf(policy, predicate);
      return [...facts, ...clauses].map(meaningOf).sort();
    });
    return sha256(meaningOf([{ ...ruling, section: undefined }, logic]));
  }),
);

async function coverOf(policy: Policy, { ruling, subject, what }: Grant): Promise<Approval['covers'][number]> {
  return { ruling: await hashesOf(policy)(ruling), subject: await sha256(subject), what };
}

/** The scopes that can be told for this call, narrowest first. */
export function scopesOf(call: AskedCall): ApprovalScope[] {
  const isWhole = (member: keyof Action) => !hiddenReasonAt(askedAction(call), [member]);
  if (!isWhole('agent') || !isWhole('via')) return [];
  const scopes: ApprovalScope[] = call.action.run !== undefined && isWhole('run') ? ['run'] : [];
  if (isWhole('cwd')) scopes.push(call.action.cwd === undefined ? 'agent' : 'project');
  return scopes;
}

/** Undefined if nothing of this call can be remembered in that way. */
export async function approvalOf(
  policy: Policy,
  call: AskedCall,
  choice: RememberChoice,
  { name, time }: Pick<Approval, 'name' | 'time'>,
): Promise<Approval | undefined> {
  const grants = grantsOffered(needsOf(policy, call), choice.server);
  if (grants.length === 0 || !scopesOf(call).includes(choice.for)) return undefined;
  const { agent, via, run, cwd } = call.action;
  const place = choice.for === 'run' ? { run } : { cwd };
  const until = new Date(Date.parse(time) + APPROVAL_DAYS * DAY_MS).toISOString();
  const covers = await Promise.all(grants.map((grant) => coverOf(policy, grant)));
  return { id: call.id, for: choice.for, agent, via, ...place, name, time, until, covers };
}

export const isCurrent = ({ until }: Approval, time: string) => time < until;

function reaches(approval: Approval, { agent, via, run, cwd }: Pick<Action, 'agent' | 'via' | 'run' | 'cwd'>): boolean {
  const inScope = approval.for === 'run' ? approval.run === run : projectOf(approval.cwd) === projectOf(cwd);
  return inScope && approval.agent === agent && approval.via === via;
}

export function isForRun(approval: Approval, run: Pick<Action, 'agent' | 'via' | 'run'>): boolean {
  return approval.for === 'run' && reaches(approval, run);
}

/**
 * The person's part of the call's record, if every need of the call is met by an approval.
 * `approvals` gives those that have not ended, oldest first. It is not called for a call that none could cover.
 */
export async function approvedEarlier(
  policy: Policy,
  call: AskedCall,
  approvals: () => Promise<Approval[]>,
): Promise<Person | undefined> {
  const needs = needsOf(policy, call);
  if (needs.length === 0 || needs.some(({ grants }) => grants.length === 0)) return undefined;
  const scopes = scopesOf(call);
  const usable = (await approvals()).filter(
    (approval) => scopes.includes(approval.for) && reaches(approval, call.action),
  );
  const used = new Set<Approval>();
  for (const { grants } of needs) {
    const wanted = await Promise.all(grants.map((grant) => coverOf(policy, grant)));
    const approval = usable.findLast(({ covers }) =>
      covers.some((cover) =>
        wanted.some(({ ruling, subject }) => cover.ruling === ruling && cover.subject === subject),
      ),
    );
    if (!approval) return undefined;
    used.add(approval);
  }
  const ids = usable.filter((approval) => used.has(approval)).map(({ id }) => id);
  return { verdict: 'approved-earlier', ms: 0, approval: ids.at(-1), ...(ids.length > 1 && { approvals: ids }) };
}

/** What is left of these approvals once `policy` is in force. What it ends stays ended if the rule comes back. */
export async function approvalsUnder(policy: Policy, approvals: Approval[]): Promise<Approval[]> {
  if (approvals.length === 0) return approvals;
  const rulings = [...policy.rules, ...policy.defaultLines].filter(({ remember }) => remember);
  const standing = new Set(await Promise.all(rulings.map(hashesOf(policy))));
  return approvals
    .map((approval) => ({ ...approval, covers: approval.covers.filter(({ ruling }) => standing.has(ruling)) }))
    .filter(({ covers }) => covers.length > 0);
}
