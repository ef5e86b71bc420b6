// Between runs, a context's own jobs wait in its queue, whatever is following promises.
const { throws } = require('node:assert');
const { AsyncLocalStorage, createHook } = require('node:async_hooks');
const vm = require('node:vm');

const CASES = {
  then: 'Promise.resolve().then(note)',
  catch: 'Promise.reject().catch(note)',
  passed: 'Promise.reject().then(() => {}).catch(note)',
  finally: 'Promise.resolve().finally(note)',
  await: '(async () => { await 0; note() })()',
  thenable: 'Promise.resolve({ then: note })',
  resolved: 'new Promise((resolve) => resolve({ then: note }))',
  awaited: '(async () => { await { then: note } })()',
  all: 'Promise.all([1]).then(note)',
  adopted: 'new Promise((resolve) => resolve(Promise.resolve())).then(note)',
};
const log = [];
const makeRunner = () => {
  const context = vm.createContext({ log }, { microtaskMode: 'afterEvaluate' });
  return (text, options) => vm.runInContext(text, context, options);
};

async function check(title) {
  const run = makeRunner();
  const starts = Object.entries(CASES).map(([name, text]) =>
    run(`(note = () => log.push('${name}')) => { ${text} }`),
  );
  const settled = run('Promise.resolve()');
  for (const start of starts) start();
  settled.then(() => log.push('from outside'));
  await new Promise(setImmediate);
  console.log(title, log.splice(0).join());
  run('');
  console.log(log.splice(0).join());
}

function stopAJob() {
  const text = `
    Promise.resolve().then(() => { log.push('began'); for (;;); });
    Promise.resolve().then(() => log.push('dropped'));`;
  let run;
  // On a busy machine, the time may be up before the job begins.
  for (let timeout = 20; log.length === 0; timeout *= 2) {
    run = makeRunner();
    throws(() => run(text, { timeout }), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });
  }
  run('');
  console.log(log.splice(0).join());
}

async function main() {
  await check('plain');
  stopAJob();
  new AsyncLocalStorage().enterWith(1);
  await check('storage');
  createHook({ after() {} }).enable();
  await check('hook');
}
main();
