'use strict';

const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');

/** The members that each module exports under their own names. */
const exportedBy = {
  'internal/child_process/child': ['ChildProcess', 'spawn'],
  'internal/child_process/exec': ['exec', 'execFile'],
  'internal/child_process/fork': ['fork'],
  'internal/child_process/sync': ['execFileSync', 'execSync', 'spawnSync'],
};

for (const [id, names] of Object.entries(exportedBy)) {
  for (const name of names) defineLazy(exports, name, () => requireBuiltin(id)[name]);
}
