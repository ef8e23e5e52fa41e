import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders of src/ that use no DOM, storage, network or clock, so the studio, its workers and the command share them. */
const PURE = ['core', 'policy', 'journal'];

/** Each of these may import only those before it. */
const LAYERS = [...PURE, 'storage', 'jobs', 'connections'];

/** Each folder of src/, and the others that it may import. */
const MAY_IMPORT = {
  ...Object.fromEntries(LAYERS.map((folder, index) => [folder, LAYERS.slice(0, index)])),
  client: [],
  studio: [...LAYERS, 'client'],
  cli: [...LAYERS, 'client'],
};

const zones = [
  ...Object.entries(MAY_IMPORT).map(([folder, others]) => ({
    target: `./src/${folder}`,
    from: './src',
    except: [folder, ...others].map((name) => `./${name}`),
  })),
  { target: './src/core/certificate', from: './src/core/logic', message: 'The checker never uses the prover.' },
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
    files: PURE.map((folder) => `src/${folder}/**/*.ts`),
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
  {
    // A term can hold a condition, as in count(x in list: …), and a condition holds terms.
    files: ['src/core/syntax/read-*.ts', 'src/core/policy/evaluate/**'],
    rules: { 'import-x/no-cycle': 'off' },
  },
  {
    files: ['src/studio/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: { 'react-hooks/exhaustive-deps': ['error', { additionalHooks: '^useLoaded$' }] },
  },
);
