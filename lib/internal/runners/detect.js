'use strict';
// Knows each test runner by a file that it loads, and hands that file's exports to its adapter.
// An adapter that does not find the shape that it knows leaves the runner alone.

/** By the path below node_modules. @type {[RegExp, () => { adapt(exports: any): void }][]} */
const ADAPTERS = [
  [/^mocha\/lib\/mocha\.c?js$/, () => require('internal/runners/mocha')],
  [/^jest-circus\/build\/(runner|.*\/jestAdapter)\.js$/, () => require('internal/runners/jest')],
  [/^jest-runtime\/build\/index\.js$/, () => require('internal/runners/jest').runtime],
  [
    /^vitest\/dist\/(runners|module-evaluator|chunks\/[^/]+)\.js$/,
    () => require('internal/runners/vitest'),
  ],
  [/^ava\/lib\/(runner\.js|worker\/channel\.cjs)$/, () => require('internal/runners/ava')],
];

const PACKAGES = '/node_modules/';

/** A module has run. @param {string} name its path or URL @param {() => unknown} getExports */
function noteModule(name, getExports) {
  const start = name.lastIndexOf(PACKAGES);
  if (start < 0) return;
  const rest = name.slice(start + PACKAGES.length);
  for (const [pattern, load] of ADAPTERS) if (pattern.test(rest)) load().adapt(getExports());
}

module.exports = { noteModule };
