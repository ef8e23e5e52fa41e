import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const root = new URL('../', import.meta.url);
const reference = readdirSync(new URL('docs/', root))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');

const linksOf = (page) =>
  Array.from(proseOf(page).matchAll(/\]\((.*?)\)/g), ([, target]) => new URL(target, page)).filter(
    ({ protocol }) => protocol === 'file:',
  );

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  Array.from(
    proseOf(page).matchAll(/^#+ (.*)/gm),
    ([, heading]) =>
      `#${heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-')}`,
  );

test.each(['README.md', 'CHANGELOG.md', ...reference])('every link in %s leads to a file and a heading', (page) => {
  const leads = (link) => existsSync(link) && (link.hash === '' || anchorsOf(link).includes(link.hash));
  expect(
    linksOf(new URL(page, root))
      .filter((link) => !leads(link))
      .map(String),
  ).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf(new URL('README.md', root)).map(({ pathname }) => pathname);
  expect(reference.filter((page) => !linked.includes(new URL(page, root).pathname))).toEqual([]);
});
