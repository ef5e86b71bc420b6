const vm = require('node:vm');

const log = [];
const context = vm.createContext({ log }, { microtaskMode: 'afterEvaluate' });
const run = (text, options) => vm.runInContext(text, context, options);

queueMicrotask(() => log.push('outer'));
run('(async () => { await 0; log.push("first"); await 0; log.push("second") })()');
log.push('returned');
run('Promise.resolve("handed out")').then((value) => log.push(value));
run('() => Promise.resolve().then(() => log.push("between runs"))')();

setImmediate(() => {
  console.log(log.splice(0));
  run('');
  console.log(log);
  try {
    run('Promise.resolve().then(function again() { Promise.resolve().then(again) })', {
      timeout: 20,
    });
  } catch (error) {
    console.log(error.code);
  }
  process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
  vm.runInNewContext(
    'Promise.resolve().then(() => { throw 1 })',
    {},
    { microtaskMode: 'afterEvaluate' },
  );
});
