import type { Action, Outcome, Person } from '../call/action';
import { type Masked, hiddenUnder } from '../call/masked';
import type { Decision } from '../call/decision';
import { pointerStep } from '../call/json';
import type { Draft } from '../journal/record';

type MaskedMembers<T> = { [Key in keyof T]?: Masked<T[Key]> };

/** An object made of members that hold no callers' data and members that were masked one by one. */
export function joinMasked<T extends object>(plain: Partial<T>, members: MaskedMembers<T>): Masked<T> {
  const value: Record<string, unknown> = { ...plain };
  const joined: Masked<T> = { value: value as T, masked: [], cut: [] };
  for (const [key, member] of Object.entries<Masked<unknown> | undefined>(members)) {
    if (!member) continue;
    value[key] = member.value;
    if (member.masked.length + member.cut.length === 0) continue;
    const { masked, cut } = hiddenUnder(pointerStep(key), member);
    joined.masked = joined.masked.concat(masked);
    joined.cut = joined.cut.concat(cut);
  }
  return joined;
}

interface DraftParts extends Pick<Draft, 'id' | 'policy' | 'webhooks'> {
  action: Masked<Action>;
  decision: Masked<Decision>;
  person?: Masked<Person>;
  outcome: Masked<Outcome>;
  imported?: Masked<Draft['imported']>;
}

/** Joins a call's masked parts, and lists in `masked` and `cut` every place where they hide something. */
export function composeDraft({ id, policy, webhooks, ...parts }: DraftParts): Draft {
  const { value: draft, masked, cut } = joinMasked<Draft>({ id, policy, webhooks }, parts);
  if (masked.length > 0) draft.masked = masked;
  if (cut.length > 0) draft.cut = cut;
  return draft;
}
