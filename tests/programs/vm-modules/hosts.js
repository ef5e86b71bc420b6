const vm = require('node:vm');

async function main() {
  const importModuleDynamically = async (specifier, referrer, attributes, phase) => {
    console.log(specifier, referrer.constructor.name, attributes, phase);
    if (specifier === 'bad') return {};
    const module = new vm.SourceTextModule(`export default "${specifier}"`, { context });
    await module.link(() => {});
    await module.evaluate();
    return specifier === 'namespace' ? module.namespace : module;
  };
  const context = vm.createContext({}, { importModuleDynamically });
  const module = new vm.SourceTextModule(
    `export const meta = import.meta;
     export const got = [await import('one', { with: { a: 'b' } }), await import('namespace')];
     export const bad = await import('bad').catch((error) => error.code);
     export const place = new Error().stack.split('\\n')[1].match(/named:\\d+/)[0];`,
    {
      context,
      identifier: 'named',
      lineOffset: 10,
      importModuleDynamically,
      initializeImportMeta: (meta, from) => (meta.url = from.identifier),
    },
  );
  await module.link(() => {});
  await module.evaluate();
  const { meta, got, bad, place } = module.namespace;
  console.log(
    meta,
    got.map((namespace) => namespace.default),
    bad,
    place,
  );

  const options = { importModuleDynamically };
  for (const text of ['import("script")', 'Function("return import(`made`)")()'])
    console.log((await vm.runInContext(text, context, options)).default);
  const unattributed =
    'Promise.resolve(`return import("context")`).then(Function).then((f) => f())';
  console.log((await vm.runInContext(unattributed, context)).default);
}
main();
