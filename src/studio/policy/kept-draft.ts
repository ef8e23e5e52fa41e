// A draft is unchecked text that may hold anything, so it stays out of the journal's database. Each tab has its own in
// sessionStorage, which a reload brings back. The latest of any tab is also in localStorage, for a tab opened later.

const KEY = 'okay-guard:policy-draft';

export interface KeptDraft {
  draft?: string;
  begunFrom?: string;
}

export function keptDraft(): KeptDraft {
  try {
    const kept = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
    if (kept === null) return {};
    const { draft, begunFrom } = JSON.parse(kept) as KeptDraft;
    if (typeof draft !== 'string') return {};
    keepDraft({ draft, begunFrom });
    return { draft, begunFrom };
  } catch {
    return {};
  }
}

/** False if the browser would not store it. */
function attempt(store: () => void): boolean {
  try {
    store();
    return true;
  } catch {
    return false;
  }
}

/** Whether a reload will bring it back. */
export function keepDraft(kept: KeptDraft): boolean {
  const json = JSON.stringify(kept);
  const forLaterTabs = attempt(() => {
    // What is there may be another tab's draft, which is not this tab's to remove.
    if (localStorage.getItem(KEY) === sessionStorage.getItem(KEY)) localStorage.removeItem(KEY);
    if (kept.draft !== undefined) localStorage.setItem(KEY, json);
  });
  const forThisTab = attempt(() => {
    // If the write fails, an older draft must not come back in this one's place.
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, json);
  });
  return forThisTab || forLaterTabs;
}
