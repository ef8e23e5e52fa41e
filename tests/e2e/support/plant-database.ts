/** Runs in the page. What JSON cannot hold is `{ $class, of }`. */
async function plant(json) {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('home', { create: true });
  // A signing key is stored as a release stores it: it can sign, and cannot be read.
  const keys = new Map();
  JSON.parse(json, (_, value) => (value?.$class === 'CryptoKey' && keys.set(value.of.x, value.of), value));
  for (const [id, jwk] of keys) keys.set(id, await crypto.subtle.importKey('jwk', jwk, 'Ed25519', false, ['sign']));
  const { name, version, stores } = JSON.parse(json, (_, value) => {
    if (value?.$class === 'FileSystemDirectoryHandle') return folder;
    if (value?.$class === 'CryptoKey') return keys.get(value.of.x);
    return value?.$class ? new window[value.$class](value.of) : value;
  });
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const { name, indexes, rows, ...options } of stores) {
      const store = opening.result.createObjectStore(name, options);
      for (const index of indexes) store.createIndex(index.name, index.keyPath);
      for (const { key, value } of rows) store.add(value, key);
    }
  };
  await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
  opening.result.close();
}

/** Makes the browser's database what a fixture's `database.json` holds, before the studio has opened it. */
export async function plantDatabase(page, json) {
  await page.goto('./icon.svg');
  await page.evaluate(plant, json);
}
