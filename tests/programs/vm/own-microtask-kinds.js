const vm = require('node:vm');

const log = [];
const context = vm.createContext({ log }, { microtaskMode: 'afterEvaluate' });
const run = (text) => vm.runInContext(text, context);

run(`
  const note = (value) => log.push(String(value));
  Promise.all([1, Promise.resolve(2)]).then(note);
  Promise.race([Promise.resolve('race')]).then(note);
  Promise.any([Promise.reject(0), 'any']).then(note);
  Promise.allSettled([Promise.reject(0)]).then(([{ status }]) => note(status));
  Promise.resolve({ then: (resolve) => resolve('thenable') }).then(note);
  Promise.reject('caught').then(note).finally(() => note('finally')).catch(note);
  (async () => {
    for await (const item of (async function* () { yield 'a'; yield* ['b']; })()) note(item);
    return Promise.resolve('returned');
  })().then(note);
`);
console.log(log.splice(0).sort());

// What waits in the queue outlives collections.
run('() => { for (let i = 0; i < 1000; i++) (async () => log.push((await { i }).i))() }')();
for (let round = 0; round < 100; round++) new Array(100_000).fill(round);
console.log(log.length);
run('');
console.log(log.length, log.at(-1));

const plain = vm.runInNewContext('(async () => { await 0; return "in the shared queue" })()');
plain.then(console.log);
