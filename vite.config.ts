import { lezer } from '@lezer/generator/rollup';
import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { STUDIO_HOST, STUDIO_PORT } from './src/cli/address.ts';
import { pageClient } from './vite.client.ts';
import { noteLibraries, writeLicenses } from './vite.licenses.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self'",
  // The editor writes its styles into the page.
  "style-src 'self' 'unsafe-inline'",
  // The user chooses the services, the model and the webhooks.
  "connect-src 'self' http: https:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, so that it holds on any file server. Vite's development server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*>/,
      `$&<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`,
    ),
};

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'okay-guard',
    short_name: 'okay-guard',
    theme_color: '#4652d4',
    background_color: '#f7f7f9',
    icons: [192, 512].map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: 'image/png' })),
  },
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg}', '**/*-latin-*.woff2'],
    globIgnores: ['client.js', 'client.global.js'],
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    // Routes are in the fragment, and other pages may share the folder.
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
  },
});

/** What `offline` builds `sw.js` from. */
const SERVICE_WORKER = ['workbox-core', 'workbox-precaching', 'workbox-routing', 'workbox-strategies'];

/** `npm start` builds, and these would be the first thing that a user reads. Workers load the parsers at once by design. */
const checks = { bundlerTimings: false, ineffectiveDynamicImport: false };

export default defineConfig({
  base: './',
  plugins: [lezer(), react(), contentSecurityPolicy, pageClient, offline, noteLibraries, writeLicenses(SERVICE_WORKER)],
  worker: { format: 'es', plugins: () => [lezer(), noteLibraries], rolldownOptions: { checks } },
  // tests/e2e/good-citizen.spec.ts holds the first screen to its size.
  build: { target: 'es2023', assetsInlineLimit: 0, chunkSizeWarningLimit: 700, rolldownOptions: { checks } },
  preview: { host: STUDIO_HOST, port: STUDIO_PORT, strictPort: true },
  test: { include: ['src/**/*.test.ts', 'tests/*.test.ts'], testTimeout: 60_000 },
});
