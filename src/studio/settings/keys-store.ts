import { create } from 'zustand';
import { createSetting } from '../kit/setting';

/** A key, whose it is, and the one origin that it may be sent to. */
interface Key {
  owner: string;
  origin: string;
  value: string;
}

export interface KeyChoice {
  value: string;
  remember: boolean;
}

export const NO_KEY: KeyChoice = { value: '', remember: false };

export const rememberedKeys = createSetting<Key[]>('keys', []);
const useMemory = create<{ keys: Key[] }>(() => ({ keys: [] }));

/** A key given for one origin is never handed out for another, whichever tab changed the address. */
export function keyOf(owner: string, url: string): KeyChoice {
  const fits = (key: Key) => key.owner === owner && key.origin === originOf(url);
  const remembered = rememberedKeys.get().find(fits);
  const value = (remembered ?? useMemory.getState().keys.find(fits))?.value ?? '';
  return { value, remember: remembered !== undefined };
}

export function useKey(owner: string, url: string): KeyChoice {
  useMemory();
  rememberedKeys.useValue();
  return keyOf(owner, url);
}

/** Calls `changed` after each whole change, and gives what stops that. */
export function onKeysChanged(changed: () => void): () => void {
  // A key that is being remembered is for a moment in neither place.
  const soon = () => queueMicrotask(changed);
  const stops = [useMemory.subscribe(soon), rememberedKeys.subscribe(soon)];
  return () => stops.forEach((stop) => stop());
}

/** Replaces the owner's key. It is stored only with `remember`; an empty value forgets it. */
export function setKey(owner: string, url: string, { value, remember }: KeyChoice): Promise<void> {
  const given = value === '' ? [] : [{ owner, origin: originOf(url), value }];
  const others = (keys: Key[]) => keys.filter((key) => key.owner !== owner);
  useMemory.setState(({ keys }) => ({ keys: [...others(keys), ...(remember ? [] : given)] }));
  return rememberedKeys.update((keys) => [...others(keys), ...(remember ? given : [])]);
}

export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : '';
}
