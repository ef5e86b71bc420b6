const fs = require('node:fs');
const os = require('node:os');
const { stripTypeScriptTypes } = require('node:module');

async function show(attempt: () => unknown): Promise<void> {
  try {
    console.log(JSON.stringify(await attempt()));
  } catch (error) {
    const isOfSyntax = /TYPESCRIPT_SYNTAX/.test(error.code);
    const excerpt = isOfSyntax ? error.stack.split('\n    at ')[0].replace(/^.*\//, '') : '';
    console.log(error.name, error.code, excerpt);
  }
}

(async () => {
  for (const name of ['enum.ts', 'parameter-property.mts', 'namespace.cts', 'invalid.ts']) {
    await show(() => require(`./fixtures/${name}`));
    await show(() => import(`./fixtures/${name}`));
  }
  await show(() => import('./fixtures/type-as-value.mts'));
  await show(() => require('./fixtures/detected-commonjs'));

  const folder: string = fs.mkdtempSync(`${os.tmpdir()}/typed-`);
  fs.mkdirSync(`${folder}/node_modules`);
  fs.writeFileSync(`${folder}/node_modules/typed.ts`, 'const a: number = 1;');
  await show(() => require(`${folder}/node_modules/typed.ts`));
  await show(() => import(`${folder}/node_modules/typed.ts`));
  fs.rmSync(folder, { recursive: true });

  await show(() => stripTypeScriptTypes('let a: number = f<string>(b!);'));
  await show(() => stripTypeScriptTypes('let a: 1', { sourceUrl: 'named.ts' }));
  await show(() => stripTypeScriptTypes('enum A {}', { sourceUrl: 'named.ts' }));
  await show(() => stripTypeScriptTypes('a', { mode: 'transform' }));
  await show(() => stripTypeScriptTypes('a', { sourceMap: true }));
  await show(() => stripTypeScriptTypes(1));
})();
