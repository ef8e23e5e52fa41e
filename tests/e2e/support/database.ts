// What lies in the browser's database, read without the studio's help.

/** Every row of every store, as `{ store: [value] }`. Blobs are read as text. */
export function readDatabase(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await done(indexedDB.open('okay-guard'));
    const stores = {};
    for (const name of db.objectStoreNames) {
      const rows = await done(db.transaction(name).objectStore(name).getAll());
      stores[name] = await Promise.all(
        rows.map(async (row) => (row?.blob ? { ...row, blob: await row.blob.text() } : row)),
      );
    }
    db.close();
    return stores;
  });
}

export async function storedRecords(page) {
  const { segments, tail } = await readDatabase(page);
  const lines = [...segments.flatMap(({ blob }) => blob.trimEnd().split('\n')), ...tail.map(({ line }) => line)];
  return lines.map((line) => JSON.parse(line));
}
