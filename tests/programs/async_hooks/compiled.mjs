// The context crosses awaits in code of every origin.
import { AsyncLocalStorage } from 'node:async_hooks';
import vm from 'node:vm';

const body = `
  await null;
  show('await');
  await { then: (resolve) => (show('thenable'), resolve()) };
  await new Promise((resolve) => resolve({ then: (go) => (show('executor'), go()) }));
  await Promise.resolve().then(() => show('then')).finally(() => show('finally'));
  for await (const step of (async function* () { yield* [show]; })()) step('loop');
  await Array.fromAsync([Promise.resolve('fromAsync')], (label) => show(label));
  {
    await using resource = { async [Symbol.asyncDispose]() { await null; show('dispose'); } };
  }
  show('end');`;
const text = `(async (show) => {${body}})`;
const older = vm.createContext();
const storage = new AsyncLocalStorage();

const makers = {
  eval: () => eval(text),
  indirect: () => (0, eval)(text),
  quoted: () => globalThis['eval'](text),
  called: () => eval.call(null, text),
  reaction: () => async (show) => (await Promise.resolve(text).then(eval))(show),
  Function: () => new Function(`return ${text}`)(),
  AsyncFunction: () => (async () => {}).constructor('show', body),
  script: () => vm.runInThisContext(text),
  'older realm': () => vm.runInContext(text, older),
  'newer realm': () => vm.runInNewContext(text),
};
await Promise.all(
  Object.entries(makers).map(async ([name, make]) => {
    const seen = [];
    await storage.run(name, make(), (label) => {
      seen.push(storage.getStore() === name ? label : `${label} in ${storage.getStore()}`);
    });
    await new Promise(setImmediate);
    return `${name}: ${seen.join(' ')}`;
  }),
).then((lines) => console.log(lines.join('\n')));

globalThis.show = (label) => console.log(label, storage.getStore());
storage.enterWith('top level');
await new Promise(setImmediate);
globalThis.show('after await');
await storage.run('importer', async () => {
  await import('data:text/javascript,show("imported"); await null; show("imported, after await")');
  globalThis.show('after import');
});
globalThis.show('end');
