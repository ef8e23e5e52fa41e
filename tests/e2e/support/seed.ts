import { summarize } from '../../../src/journal/search/summary';

/** Stores lines as the studio's own journal, a thousand to a segment, and reloads. Nothing can be added after them. */
export async function seedLines(page, lines) {
  await page.getByRole('tab', { name: 'Log', exact: true }).waitFor();
  for (let key = 1; (key - 1) * 1000 < lines.length; key++) {
    const text = `${lines.slice((key - 1) * 1000, key * 1000).join('\n')}\n`;
    const summary = summarize(new TextEncoder().encode(text));
    await page.evaluate(
      async ({ key, text, summary }) => {
        const opening = indexedDB.open('okay-guard');
        const db = await new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result)));
        const tx = db.transaction(['segments', 'catalog', 'summaries'], 'readwrite');
        const [day, { count, first, last }] = ['2026-12-01', summary];
        tx.objectStore('segments').put({ day, blob: new Blob([text]) }, key);
        tx.objectStore('catalog').put({ key, day, count, first, last });
        tx.objectStore('summaries').put(summary, key);
        await new Promise((resolve) => (tx.oncomplete = resolve));
        db.close();
      },
      { key, text, summary },
    );
  }
  await page.reload();
}
