// The two builds of `okay-guard/client`, each made along with the site or the command.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin } from 'vite';
import { noteLibraries } from './vite.licenses.ts';

const bundle = (entry: string, outDir: string, file: string, format: 'es' | 'iife' = 'es') =>
  build({
    configFile: false,
    plugins: [noteLibraries],
    publicDir: false,
    logLevel: 'warn',
    build: {
      outDir,
      emptyOutDir: false,
      target: 'es2022',
      lib: { entry, name: 'okayGuard', formats: [format], fileName: () => file },
      rolldownOptions: { external: /^node:/, output: { minify: true } },
    },
  });

/** For a page, beside `index.html`: a module, and a script that a host without CORS headers can serve too. */
export const pageClient: Plugin = {
  name: 'page-client',
  apply: 'build',
  async writeBundle({ dir = 'dist' }) {
    await bundle('src/client/page.ts', dir, 'client.js');
    await bundle('src/client/page.ts', dir, 'client.global.js', 'iife');
  },
};

/** For Node, with the type declarations of both. */
export const nodeClient: Plugin = {
  name: 'node-client',
  async writeBundle({ dir = 'dist-cli' }) {
    const folder = join(dir, 'client');
    await bundle('src/client/node.ts', folder, 'node.js');
    const { default: ts } = await import('typescript');
    for (const name of ['node', 'types', 'blocked']) {
      const { outputText } = ts.transpileDeclaration(ts.sys.readFile(`src/client/${name}.ts`) ?? '', {});
      writeFileSync(join(folder, `${name}.d.ts`), outputText);
    }
  },
};
