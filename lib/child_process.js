'use strict';

const { defineMissing } = require('internal/errors');

const names = ['spawn', 'exec', 'execFile', 'fork', 'spawnSync', 'execSync', 'execFileSync'];
defineMissing(exports, 'child_process', [...names, 'ChildProcess']);
