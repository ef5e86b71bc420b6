// The methods of AsyncLocalStorage, and what each leaves behind.
const { AsyncLocalStorage } = require('node:async_hooks');

const first = new AsyncLocalStorage({ name: 'first', defaultValue: 'default' });
const second = new AsyncLocalStorage();
const show = (label) => console.log(label, first.getStore(), second.getStore());

// These two are queued before any store is entered.
Promise.resolve().then(() => first.enterWith('leaked'));
Promise.resolve().then(() => show('earlier reaction'));

console.log([first.name, second.name]);
show('start');
console.log(first.run(1, (a, b) => (show('run'), a + b), 2, 3));
first.exit(show, 'exit');
first.run(1, () => second.enterWith(2));
show('after run');
second.disable();
show('disabled');
try {
  first.run(1, () => JSON.parse(''));
} catch {
  show('after a throw');
}

const scope = first.withScope('scoped');
show('in scope');
scope[Symbol.dispose]();
first.run(1, () => (scope.dispose(), show('disposed twice')));
show('after scope');

const bound = first.run('bound', () => AsyncLocalStorage.bind((label) => show(label)));
const snapshot = second.run('snapshot', AsyncLocalStorage.snapshot);
first.run('other', bound, `bound ${bound.length}`);
first.run('other', snapshot, show, 'snapshot');
for (const misuse of [() => AsyncLocalStorage.bind(1), () => new AsyncLocalStorage(1)]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code);
  }
}

first.run('gone', () => {
  setTimeout(show, 0, 'timer from before disable');
  first.disable();
});
first.enterWith('main');
