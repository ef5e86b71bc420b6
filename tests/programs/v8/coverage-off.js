// With no coverage asked for, its controls do nothing.
const v8 = require('node:v8');

console.log(v8.takeCoverage(), v8.stopCoverage());
