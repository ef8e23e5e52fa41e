// By call, what has been typed, so that it lasts while the approver looks at another tab, and through a reload.
import { create } from 'zustand';
import { takeArguments } from '../../../core/call/intake';
import { sameJson } from '../../../core/guard/edits';
import { maskValue } from '../../../core/mask/masker';
import { usePending } from '../../pending-store';
import { usePolicy } from '../../policy-store';

export interface Typed {
  note?: string;
  edited?: string;
  /** Changes were typed before a reload, and could not be kept. */
  dropped?: boolean;
}

type ByCall = Partial<Record<string, Typed>>;

const KEY = 'okay-guard:typed';

export const useTyped = create<ByCall>(() => JSON.parse(sessionStorage.getItem(KEY) ?? '{}') as ByCall);
sessionStorage.removeItem(KEY);

usePending.subscribe(({ calls, loaded }) => {
  const kept = Object.entries(useTyped.getState()).filter(([id]) => calls.some(({ draft }) => draft.id === id));
  if (loaded) useTyped.setState(Object.fromEntries(kept), true);
});

/** A browser may write this storage to its disk, so only what a record could hold goes there. */
function storable({ note, edited, dropped }: Typed = {}): Typed {
  const masking = usePolicy.getState().inForce?.policy.masking;
  const isPlain = (value: Parameters<typeof maskValue>[0]) => sameJson(value, maskValue(value, masking).value);
  const taken = edited === undefined ? undefined : takeArguments(edited);
  const keeps = !taken || (taken.problem === undefined && isPlain(taken.arguments));
  return { note: isPlain(note ?? '') ? note : undefined, ...(keeps ? { edited, dropped } : { dropped: true }) };
}

addEventListener('pagehide', () => {
  const all = Object.entries(useTyped.getState()).map(([id, typed]) => [id, storable(typed)] as const);
  if (all.length > 0) sessionStorage.setItem(KEY, JSON.stringify(Object.fromEntries(all)));
});
