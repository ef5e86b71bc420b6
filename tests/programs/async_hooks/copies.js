// The store is kept however a program came by `eval`, `then` or the class of promises.
const { AsyncLocalStorage } = require('node:async_hooks');
const vm = require('node:vm');

const { then } = Promise.prototype;
const uncurried = Function.prototype.call.bind(then);
const { eval: run } = globalThis;
// A call site that has become hot keeps the code that it found.
for (let i = 0; i < 20_000; i++) uncurried(Promise.resolve(), Object);

const storage = new AsyncLocalStorage();
const text = '(async (show) => { await null; show(); })';
const construct = vm.runInThisContext('(Class, executor) => new Class(executor)');
const resolving = (show) => (resolve) => resolve({ then: (go) => go(show()) });
class Task extends Promise {}

const cases = {
  map: (show) => [text].map(eval)[0](show),
  destructured: (show) => run(text)(show),
  computed: (show) => globalThis[['ev', 'al'].join('')](text)(show),
  optional: (show) => eval?.(text)(show),
  wrapped: (show) => Function('eval', 'text', 'return eval(text)')((code) => run(code), text)(show),
  'eval of a realm': (show) => [text].map(vm.runInNewContext('eval'))[0](show),
  alias: (show) => construct(Promise, resolving(show)),
  subclass: (show) => construct(Task, resolving(show)),
  reflected: (show) => Reflect.construct(Promise, [resolving(show)]),
  'class of a realm': (show) => construct(vm.runInNewContext('Promise'), resolving(show)),
  copy: (show) => then.call(Promise.resolve(), show),
  uncurried: (show) => uncurried(Promise.reject(), undefined, show),
};

async function main() {
  for (const [name, start] of Object.entries(cases))
    await storage.run(name, start, () => console.log(`${name}: ${storage.getStore()}`));
  console.log(storage.getStore());

  const direct = Function('eval', 'const local = 1; return eval("typeof local")');
  console.log(direct(run), eval('typeof direct'), run('typeof direct'), run === eval, run(7));
  for (const each of [run, then]) console.log(`${each}`, Reflect.ownKeys(each).sort(), each.length);
  console.log((await run('import("./copies.js")')) !== undefined);
  await vm
    .runInThisContext('(0, eval)("import(`node:fs`)")')
    .catch(({ code }) => console.log(code));
}
main();
