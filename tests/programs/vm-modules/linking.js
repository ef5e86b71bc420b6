const vm = require('node:vm');

const { SourceTextModule, SyntheticModule } = vm;
const failure = async (work) => {
  try {
    return `no error: ${await work()}`;
  } catch (error) {
    return error.code ?? error.name;
  }
};

async function cycle() {
  const context = vm.createContext({ order: [] });
  const sources = {
    a: 'import { b } from "b"; export * from "c"; export function a() {} order.push("a" + b)',
    b: 'import { a } from "a"; import "c"; export let b = typeof a; await 0; order.push("b")',
    c: 'export let c = 1; export const bump = () => c++; order.push([] instanceof Array); globalThis.made = 1',
  };
  const modules = {};
  const moduleOf = (name) => (modules[name] ??= new SourceTextModule(sources[name], { context }));
  const root = moduleOf('a');
  console.log(root.status, root.identifier, await failure(() => root.namespace));
  const linking = root.link(async (name) => moduleOf(name));
  console.log(root.status);
  await linking;
  console.log(
    root.status,
    root.hasTopLevelAwait(),
    root.hasAsyncGraph(),
    modules.c.hasAsyncGraph(),
  );
  const evaluation = root.evaluate();
  console.log(root.status, await evaluation, context.order, context.made);
  root.namespace.bump();
  console.log(Object.keys(root.namespace), root.namespace.c, root.context === context);
  console.log(await failure(() => root.link(moduleOf)), await failure(() => root.error));
}

async function byRequests() {
  const root = new SourceTextModule(
    'import x from "x"; import "x"; import y from "x" with { type: "json" }; export default x + y',
  );
  console.log(root.moduleRequests, root.dependencySpecifiers);
  const value = new SyntheticModule(['default'], function () {
    this.setExport('default', 2);
  });
  console.log(value.status, value, await failure(() => value.setExport('other', 1)));
  console.log(await failure(() => root.instantiate()), await failure(() => root.evaluate()));
  console.log(await failure(() => root.linkRequests([value])));
  root.linkRequests([value, value]);
  console.log(root.status);
  root.instantiate();
  root.evaluate();
  console.log(root.status, root.namespace.default);
}

async function failures() {
  const importing = (text = 'import "x"') => new SourceTextModule(text);
  const thrower = importing('throw new RangeError()');
  await thrower.link(() => {});
  console.log(await failure(() => thrower.evaluate()), thrower.status, thrower.error.name);
  const foreign = new SourceTextModule('', { context: vm.createContext() });
  for (const linker of [
    () => ({}),
    () => foreign,
    () => thrower,
    () => Promise.reject(new URIError()),
  ]) {
    const module = importing();
    console.log(await failure(() => module.link(linker)), module.status);
  }
  const lacking = importing('import { no } from "x"');
  console.log(await failure(() => lacking.link(() => importing(''))), lacking.status);
  console.log(await failure(() => importing('export let')), await failure(() => new vm.Module()));
  const endless = importing('for (;;);');
  await endless.link(() => {});
  console.log(await failure(() => endless.evaluate({ timeout: 20 })), endless.status);
  const cachedData = importing('1').createCachedData();
  console.log(await failure(() => new SourceTextModule('1', { cachedData }).status));
  console.log(await failure(() => new SourceTextModule('22', { cachedData })));
}

async function sameIdentifier() {
  const make = (text) => new SourceTextModule(text, { identifier: 'same' });
  const rest = [make('export * from "2"'), make('export * from "3"'), make('export let x = 1')];
  const root = make('export { x } from "1"');
  await root.link((name) => rest[name - 1]);
  await root.evaluate();
  console.log(root.namespace.x);
}

cycle().then(byRequests).then(failures).then(sameIdentifier);
