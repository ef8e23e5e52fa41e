import { execSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIXTURE, freePort, ROOT, run, scratch, serveStudio } from './command';

test('the packed package, with nothing else installed, serves the studio and verifies a journal', async () => {
  // Packed from a copy without scripts: `prepare` would build again under the other tests.
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  // The builds hold all that they use, so a dependency would only make the install slow.
  expect(manifest.dependencies).toBeUndefined();
  const [source, elsewhere] = [scratch(), scratch()];
  for (const name of manifest.files) cpSync(join(ROOT, name), join(source, name), { recursive: true });
  cpSync(join(ROOT, '.gitignore'), join(source, '.gitignore'));
  writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const packed = execSync(`npm pack --silent "${source}"`, { cwd: elsewhere, encoding: 'utf8' }).trim();
  execSync(`tar -xzf ${packed}`, { cwd: elsewhere });
  const command = join(elsewhere, 'package', manifest.bin['okay-guard']);

  expect(run(['--version'], { command }).out.trim()).toBe(manifest.version);
  expect(run(['journal', '--verify', '--home', FIXTURE], { command })).toMatchObject({ code: 0, err: '' });
  const address = await serveStudio(['studio', '--port', String(await freePort())], command);
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text());
  expect((await fetch(new URL(script, address))).headers.get('content-type')).toMatch(/javascript/);

  // Of the page, a worker alone, a font, the service worker, and the command.
  const ofSite = await (await fetch(new URL('licenses.txt', address))).text();
  const ofCommand = readFileSync(join(elsewhere, 'package/dist-cli/licenses.txt'), 'utf8');
  for (const [notices, name] of [
    [ofSite, 'react'],
    [ofSite, '@zip.js/zip.js'],
    [ofSite, '@fontsource-variable/inter'],
    [ofSite, 'workbox-precaching'],
    [ofCommand, 'commander'],
  ]) {
    expect(notices).toContain(`\n${name} `);
    expect(notices).toContain(readFileSync(join(ROOT, 'node_modules', name, 'LICENSE'), 'utf8').trim());
  }
});
