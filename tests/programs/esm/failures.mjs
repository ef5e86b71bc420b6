const attempt = (specifier, options) =>
  import(specifier, options).then(
    () => console.log('loaded'),
    (error) => console.log(error.name, error.code ?? error.message),
  );
await attempt('./fixtures/missing.mjs');
await attempt('./fixtures/values');
await attempt('./fixtures');
await attempt('no-such-package');
await attempt('node:nothing');
await attempt('./fixtures/data.json');
await attempt('./fixtures/values.mjs', { with: { type: 'json' } });
await attempt('./fixtures/notes.txt');
await attempt('ftp://localhost/a.mjs');
await attempt('./fixtures/throws.mjs');
await attempt('./fixtures/throws.mjs');
await attempt('./fixtures/fails-late.mjs');
