import { chmodSync } from 'node:fs';
import { lezer } from '@lezer/generator/rollup';
import { build, defineConfig, type Plugin } from 'vite';
import { nodeClient } from './vite.client.ts';
import { noteLibraries, writeLicenses } from './vite.licenses.ts';

const hookFile: Plugin = {
  name: 'hook-file',
  async closeBundle() {
    await build({
      configFile: false,
      plugins: [noteLibraries],
      logLevel: 'warn',
      publicDir: false,
      build: {
        ssr: 'src/cli/hook-entry.ts',
        outDir: 'dist-cli',
        emptyOutDir: false,
        target: 'node20',
        rolldownOptions: {
          // Each of Node's modules that is loaded costs every call some milliseconds.
          treeshake: { moduleSideEffects: 'no-external' },
          output: { format: 'cjs', entryFileNames: 'hook.cjs' },
        },
      },
    });
  },
};

// The command, bundled with all that it uses. Its files lie side by side, where its threads are looked for.
export default defineConfig({
  plugins: [
    lezer(),
    nodeClient,
    hookFile,
    { name: 'executable', writeBundle: () => chmodSync('dist-cli/okay-guard.js', 0o755) },
    noteLibraries,
    writeLicenses(),
  ],
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist-cli',
    target: 'node20',
    rolldownOptions: {
      input: ['src/cli/okay-guard.ts', 'src/cli/scan-thread.ts', 'src/cli/replay-thread.ts'],
      checks: { bundlerTimings: false },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
