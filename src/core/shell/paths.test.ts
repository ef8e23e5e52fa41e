import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathInside, pathLike, perProject, textLike } from './paths';

const CWD = '/home/ana/shop';
const WINDOWS = 'C:\\Users\\Ana\\shop';

test.each([
  ['src/a.ts', '.', CWD, true],
  ['.', '.', CWD, true],
  ['../shop/a', '.', CWD, true],
  ['../shop-2/a', '.', CWD, false],
  ['/home/ana/shop/../.ssh/id', '~/.ssh', CWD, true],
  ['~/shop/a', '.', CWD, true],
  ['~/.bashrc', '.', '/work', false],
  ['/srv/ci/.ssh/id', '~/.ssh', '/work', 'unknown'],
  ['/etc/passwd', '~/.ssh', '/work', false],
  ['file:///etc/passwd', '.', CWD, false],
  ['app/[id]/a.ts', 'app/[id]', CWD, true],
  ['app/i/a.ts', 'app/[id]', CWD, false],
  ['SRC/a', 'src', CWD, false],
  ['SRC/a', 'src', '/Users/ana/shop', true],
  ['cafe\u0301/a', 'caf\u00e9', CWD, true],
  ['c:/users/ana/SHOP/a', '.', WINDOWS, true],
  ['src\\..\\..\\a', '.', WINDOWS, false],
  ['/c/Users/Ana/.ssh/id', '~/.ssh', WINDOWS, true],
  ['\\\\?\\C:\\Users\\Ana\\shop\\a', '.', WINDOWS, true],
  ['D:\\Users\\Ana\\shop', '.', WINDOWS, false],
  ['\\\\server\\share\\a', '\\\\SERVER\\share', undefined, true],
  ['docs/a', 'docs', undefined, true],
  ['docs/../a', 'docs', undefined, false],
  ['docs/a', '..', undefined, true],
  ['../shop/docs/a', 'docs', undefined, 'unknown'],
  ['../../etc/passwd', 'docs', undefined, false],
  ['/data/docs/a', 'docs', undefined, 'unknown'],
  ['passwd', '/etc', undefined, 'unknown'],
  ['/etc/x\\..\\..\\safe/../passwd', '/etc', undefined, 'unknown'],
])('%s inside %s, from %s: %s', (path, directory, cwd, truth) => {
  expect(pathInside(path, directory, { cwd })).toBe(truth);
});

test.each([
  ['.env', '**/.env*', undefined, true],
  ['/a/b/.env.local', '**/.env*', CWD, true],
  ['process.env', '**/.env*', CWD, false],
  ['.env/../a', '**/.env*', CWD, false],
  ['a.ts', '*.{js,ts}', CWD, true],
  ['src/a.ts', '*.ts', CWD, false],
  ['src/a/b.ts', 'src/**/?.[r-t]s', CWD, true],
  ['src/b.js', 'src/**/?.[!j]s', CWD, false],
  ['a.ts', '*.ts', '/srv/[old]', true],
  ['/home/ana/.okay-guard', '~/.okay-guard/**', CWD, true],
  ['.ENV. ', '**/.env', WINDOWS, true],
  ['.env::$DATA', '**/.env', WINDOWS, true],
  ['src\\a.ts', 'src/**', WINDOWS, true],
])('%s like %s, from %s: %s', (path, glob, cwd, truth) => {
  expect(pathLike(path, glob, { cwd })).toBe(truth);
});

test('a host is matched as text', () => {
  const hosts = ['A.b.Example.com', 'example.com', 'a.example.com.evil.test', 'badexample.com'];
  expect(hosts.map((host) => textLike(host, '*.example.com'))).toEqual([true, false, false, false]);
});

test.each([
  [posix, '/a/b', ['', '/']],
  [win32, 'C:\\a\\b', ['', '\\', 'C:\\', 'D:/']],
])("inside agrees with Node's own resolving (%#)", (system, cwd, roots) => {
  const steps = fc.array(fc.constantFrom('a', 'b', 'ab', '.', '..'), { minLength: 1, maxLength: 5 });
  const path = fc.tuple(fc.constantFrom(...roots), steps).map(([root, names]) => root + names.join(system.sep));
  const agrees = fc.property(path, path, (inner, outer) => {
    const way = system.relative(system.resolve(cwd, outer), system.resolve(cwd, inner));
    expect(pathInside(inner, outer, { cwd })).toBe(!way.startsWith('..') && !system.isAbsolute(way));
  });
  fc.assert(agrees, { seed: 1, numRuns: 1_000 });
});

test('many stars do not make matching explode', () => {
  expect(pathLike('a'.repeat(20_000), `${'*a'.repeat(20)}b`, { cwd: CWD })).toBe(false);
});

test('what is kept for the last project is what the next call would get afresh', () => {
  const folder = fc.constantFrom('/home/ana', '/srv', '', undefined);
  const plain = ({ cwd, home }) => [cwd, home];
  const agrees = (places) => {
    expect(places.map(perProject(plain))).toEqual(places.map(plain));
  };
  fc.assert(fc.property(fc.array(fc.record({ cwd: folder, home: folder })), agrees), { seed: 3 });
});
