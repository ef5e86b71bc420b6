const Module = require('node:module');

Module.wrapper = { ...Module.wrapper, 0: `${Module.wrapper[0]}console.log('wrapped');` };
console.log(require('../loader-hooks/fixtures/undeclared.js'));
