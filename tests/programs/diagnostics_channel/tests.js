// The test runner's channel. The report goes to a child's pipe, as it holds times.
if (process.argv[2] === undefined) {
  const { stderr } = require('child_process').spawnSync(process.execPath, [__filename, 'child']);
  console.log(`${stderr}`.split('\n').sort().join('\n'));
} else {
  const store = new (require('async_hooks').AsyncLocalStorage)();
  const trace = require('diagnostics_channel').tracingChannel('node.test');
  trace.start.bindStore(store, ({ name }) => name);
  for (const event of ['start', 'end', 'error']) {
    trace[event].subscribe(({ name, nesting, type, error }) => {
      if (name !== '<root>')
        console.error(name, event, type, nesting, error?.message, store.getStore());
    });
  }
  const { suite, test } = require('node:test');
  suite('group', () => {
    test('passes', async () => console.error('inside', await store.getStore()));
    test('fails', () => Promise.reject(new Error('wrong')));
  });
}
