// How many microtasks finally() takes, by what its callback returns, here and in another context.
const cases = `({
  value: () => Promise.resolve().finally(() => 1),
  promise: () => Promise.resolve().finally(() => Promise.resolve()),
  rejection: () => Promise.resolve().finally(() => Promise.reject('new')),
  thenable: () => Promise.reject('old').finally(() => ({ then: (resolve) => resolve() })),
  'async function': () => Promise.resolve(1).finally(async () => { await 0; }),
  'no function': () => Promise.resolve(2).finally(),
  subclass: () => (class extends Promise {}).resolve(3).finally(() => {}),
})`;
const vm = require('vm');
let step = 0;
const count = () => ++step < 10 && queueMicrotask(count);
queueMicrotask(count);
for (const run of [vm.runInThisContext, vm.runInNewContext]) {
  for (const [name, begin] of Object.entries(run(cases))) {
    const report = (result) => console.log(name, result, 'at step', step);
    begin().then(report, report);
  }
}
