import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const CORE = ['call', 'policy', 'journal', 'guard', 'replay', 'importers'];

/** Each folder of src/, and the others that it may import. */
const MAY_IMPORT = {
  call: [],
  policy: ['call'],
  journal: ['call'],
  guard: ['call', 'policy', 'journal'],
  replay: ['call', 'policy', 'journal', 'guard'],
  importers: ['call'],
  storage: CORE,
  services: [...CORE, 'storage'],
  agent: [...CORE, 'services'],
  webhooks: [...CORE, 'storage'],
  workers: [...CORE, 'storage'],
  studio: [...CORE, 'storage', 'services', 'agent', 'webhooks', 'workers'],
  cli: CORE,
};

const zones = [
  ...Object.entries(MAY_IMPORT).map(([folder, others]) => ({
    target: `./src/${folder}`,
    from: './src',
    except: [folder, ...others].map((name) => `./${name}`),
  })),
  { target: './src/policy/certificate', from: './src/policy/logic', message: 'The checker never uses the prover.' },
];

const OUTSIDE_WORLD = ['window', 'document', 'navigator', 'indexedDB', 'localStorage', 'fetch', 'performance'];
const TESTS = ['**/*.test.ts', 'tests/**'];

export default defineConfig(
  { ignores: ['dist', 'dist-cli', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx'] })],
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: CORE.map((folder) => `src/${folder}/**/*.ts`),
    ignores: TESTS,
    rules: {
      'no-restricted-globals': ['error', ...OUTSIDE_WORLD, 'setTimeout', 'setInterval', 'process'],
      'no-restricted-imports': ['error', { patterns: ['react*', 'zustand', 'idb', 'node:*'] }],
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "MemberExpression[object.name='Date'][property.name='now'], NewExpression[callee.name='Date'][arguments.length=0]",
          message: 'The core has no clock. Take the time as an argument.',
        },
      ],
    },
  },
  { files: ['src/studio/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
);
