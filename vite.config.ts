import { lezer } from '@lezer/generator/rollup';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { STUDIO_HOST, STUDIO_PORT } from './src/cli/address.ts';

export default defineConfig({
  base: './',
  plugins: [lezer(), react()],
  worker: { format: 'es', plugins: () => [lezer()] },
  build: { target: 'es2023', assetsInlineLimit: 0 },
  preview: { host: STUDIO_HOST, port: STUDIO_PORT, strictPort: true },
  test: { include: ['src/**/*.test.ts', 'tests/*.test.ts'], testTimeout: 60_000 },
});
