// Installs the locked packages unless node_modules already holds them.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));

const installed = ([folder, { version, optional, devOptional }]) =>
  existsSync(`${folder}/package.json`) ? read(`${folder}/package.json`).version === version : optional || devOptional;

if (!Object.entries(read('package-lock.json').packages).every((entry) => entry[0] === '' || installed(entry))) {
  // npm would link the global name to its temporary clone, and then delete that.
  if (process.env.npm_config_global === 'true') {
    console.error('npm cannot build a global install. Pack it first: npm install -g "$(npm pack --silent <source>)"');
    process.exit(1);
  }
  execSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit' });
}
