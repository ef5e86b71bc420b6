const { locks } = require('worker_threads');

const turn = () => new Promise(setImmediate);
async function scenario(name, thief, waiters) {
  console.log(name);
  const ask = (who, options, work) =>
    locks
      .request(name, options, () => (console.log(' ', who, 'runs'), work()))
      .then(
        () => console.log(' ', who, 'resolves'),
        (error) => console.log(' ', who, 'rejects', error.name),
      );
  const all = [ask('holder', {}, () => new Promise(() => {}))];
  for (const waiter of waiters) all.push(ask(waiter, {}, () => {}));
  await turn();
  all.push(ask('thief', { steal: true }, thief));
  console.log('  asked');
  await Promise.all(all);
}

(async () => {
  await scenario('a quick thief', () => {}, ['waiter']);
  await scenario('two waiters', () => {}, ['first', 'second']);
  await scenario('an async thief', async () => {}, ['waiter']);
  await scenario('a slow thief', turn, ['waiter']);
  await scenario('no waiter', () => {}, []);
})();
