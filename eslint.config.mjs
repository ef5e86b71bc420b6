import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['build*/', 'tests/**/fixtures/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-control-regex': 'off',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all', ignoreReadBeforeAssign: true }],
    },
  },
  { files: ['**/*.js', '**/*.cjs'], languageOptions: { sourceType: 'commonjs' } },
  { ignores: ['lib/**'], languageOptions: { globals: globals.node } },
  {
    // A program may replace any global, so lib/ gets Buffer, process and the rest by require().
    files: ['lib/**/*.js'],
    languageOptions: {
      globals: {
        ...Object.fromEntries(Object.keys(globals.node).map((name) => [name, 'off'])),
        ...globals.es2025,
        require: 'readonly',
        module: 'readonly',
        exports: 'readonly',
        binding: 'readonly',
        WebAssembly: 'readonly',
      },
    },
    rules: { strict: ['error', 'global'] },
  },
  ...typescript.configs.recommended.map((config) => ({
    ...config,
    files: ['viewer/**/*.{ts,tsx}', '{examples,tests/projects}/**/*.ts'],
  })),
  { files: ['tests/conformance/modules/*'], rules: { 'no-import-assign': 'off' } },
  { files: ['tests/projects/jest/*'], languageOptions: { globals: globals.jest } },
  { files: ['tests/packages/specs/*'], languageOptions: { globals: globals.mocha } },
  {
    files: ['tests/conformance/{browser,pages/scripts}/*', 'lessons/frames.js'],
    languageOptions: { globals: globals.browser },
  },
];
