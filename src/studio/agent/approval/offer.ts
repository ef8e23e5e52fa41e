// What the buttons that remember an approval would give. The guard works it out again, with the same functions.
import { useEffect, useState } from 'react';
import { approvalOf, approvalsUnder, scopesOf } from '../../../core/approvals/approvals';
import { type AskedCall, grantsOffered, needsOf } from '../../../core/approvals/needs';
import type { ApprovalScope } from '../../../core/call/action';
import type { Draft } from '../../../core/journal/record';
import type { Policy } from '../../../core/policy/policy';
import { guardDeps } from '../../guard';
import { usePolicy } from '../../policy-store';

export interface Offer {
  scopes: ApprovalScope[];
  /** In words that follow "covers". */
  covers: string[];
  /** The same, if the approver chooses the tool's whole server. Absent if that is no choice. */
  withServer?: string[];
  /** Whether some of this call cannot be remembered, so that one just like it would be asked about again. */
  partial: boolean;
}

async function offerOf(asked: Policy, inForce: Policy, call: AskedCall): Promise<Offer | undefined> {
  const scopes = scopesOf(call);
  const needs = needsOf(asked, call);
  const exact = grantsOffered(needs).find(({ kind }) => kind === 'arguments')?.what;
  const wordsOf = async (server: boolean) => {
    const given =
      scopes[0] && (await approvalOf(asked, call, { for: scopes[0], server }, { time: new Date().toISOString() }));
    const [standing] = await approvalsUnder(inForce, given ? [given] : []);
    return standing?.covers.map(({ what }) => (what === exact ? 'a call with exactly these arguments' : what)) ?? [];
  };
  const [covers, widest] = [await wordsOf(false), await wordsOf(true)];
  if (covers.length === 0) return undefined;
  return {
    scopes,
    covers: [...new Set(covers)],
    withServer: needs.some(({ grants }) => grants.length > 1) ? widest : undefined,
    partial: needs.some(({ grants }) => grants.length === 0) || covers.length < grantsOffered(needs).length,
  };
}

/** Undefined if nothing of the call can be remembered, or until that is known. */
export function useOffer(draft: Draft): Offer | undefined {
  const inForce = usePolicy((state) => state.inForce?.policy);
  const [offer, setOffer] = useState<Offer>();
  useEffect(() => {
    let isCurrent = true;
    const find = async () =>
      inForce && offerOf((await guardDeps.store.policy(draft.policy.hash)).policy, inForce, draft);
    // A policy that cannot be read offers nothing, and the shell says why.
    void find()
      .catch(() => undefined)
      .then((found) => isCurrent && setOffer(found));
    return () => {
      isCurrent = false;
    };
  }, [draft, inForce]);
  return offer;
}
