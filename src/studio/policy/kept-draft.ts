// A draft is unchecked text that may hold anything, so it stays out of the journal's database. Each tab has its own in
// sessionStorage, which a reload brings back, and under its own key in localStorage, which outlasts the tab. A tab holds
// the lock of its key's name while it lives. It removes another key only once that lock is free, and only to take the
// draft over or at the user's word.

const PREFIX = 'okay-guard:policy-draft';

interface KeptDraft {
  draft?: string;
  begunFrom?: string;
}

export interface StoredDraft extends KeptDraft {
  draft: string;
  /** Where it is in localStorage. */
  key: string;
  /** When it was last changed, in milliseconds. */
  time?: number;
}

const newKey = () => `${PREFIX}:${crypto.randomUUID()}`;

let own: { key: string; release: () => void } | undefined;
/** The keys that this tab has let go of. Their locks may take a moment to be free. */
const setAside = new Set<string>();

function ownKey(): string {
  if (!own) {
    const key = newKey();
    const held = new Promise<void>((release) => (own = { key, release }));
    void navigator.locks.request(key, () => held);
    return key;
  }
  return own.key;
}

/** Undefined if the browser refused. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function read(storage: () => Storage, key: string): StoredDraft | undefined {
  const stored = attempt(() => JSON.parse(storage().getItem(key) ?? '{}') as Partial<StoredDraft> | null);
  return typeof stored?.draft === 'string' ? { key, ...stored, draft: stored.draft } : undefined;
}

/** The latest first. */
function storedDrafts(): StoredDraft[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  return keys.flatMap((key) => read(() => localStorage, key) ?? []).sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

/** False if the browser would not store it. An older draft is then removed, so that it cannot come back in its place. */
function write(storage: () => Storage, key: string, value: object | undefined): boolean {
  attempt(() => storage().removeItem(key));
  return value === undefined || attempt(() => (storage().setItem(key, JSON.stringify(value)), true)) === true;
}

/** Whether a reload will bring it back. */
export function keepDraft(kept: KeptDraft): boolean {
  const stored = { ...kept, key: ownKey(), time: Date.now() };
  const forLaterTabs = write(() => localStorage, stored.key, kept.draft === undefined ? undefined : stored);
  return write(() => sessionStorage, PREFIX, stored) || forLaterTabs;
}

/** Moves a stored draft into this tab's key, if its own tab is closed and `isShown` says that this one has its text. */
export async function takeOver({ key }: StoredDraft, isShown: (draft: string) => boolean): Promise<void> {
  await navigator.locks.request(key, () => {
    const stored = read(() => localStorage, key);
    if (!stored || !isShown(stored.draft)) return;
    if (write(() => localStorage, ownKey(), { ...stored, key: ownKey() })) localStorage.removeItem(key);
  });
}

/** This tab's draft from before a reload or, in a new tab, the latest of any. */
export function keptDraft(): StoredDraft | undefined {
  if (attempt(() => sessionStorage.getItem(PREFIX))) return read(() => sessionStorage, PREFIX);
  const [latest] = storedDrafts();
  if (latest) write(() => sessionStorage, PREFIX, latest);
  return latest;
}

/** The drafts of tabs that have been closed, the latest first. */
export async function leftDrafts(): Promise<StoredDraft[]> {
  const { held = [] } = await navigator.locks.query();
  const isLeft = (key: string) => setAside.has(key) || (key !== own?.key && !held.some(({ name }) => name === key));
  return storedDrafts().filter(({ key }) => isLeft(key));
}

/** Leaves this tab's stored draft behind as if the tab had been closed. It gives that draft's key, and the next gets another. */
export function setDraftAside(): string {
  const key = ownKey();
  setAside.add(key);
  own?.release();
  own = undefined;
  return key;
}

export function removeLeftDraft(key: string): void {
  write(() => localStorage, key, undefined);
}
