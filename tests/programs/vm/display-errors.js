const vm = require('node:vm');

for (const displayErrors of [undefined, false]) {
  try {
    const options = { filename: 'shown.js', lineOffset: 4, displayErrors };
    vm.runInNewContext('1;\n  throw new Error("boom")', {}, options);
  } catch (error) {
    console.log(error.stack.split('\n    at ')[0]);
  }
}
