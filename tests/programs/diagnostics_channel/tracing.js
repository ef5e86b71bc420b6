const tracing = require('node:diagnostics_channel').tracingChannel('job');

const events = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
const handlers = Object.fromEntries(
  events.map((event) => [event, (context) => console.log(event, context)]),
);
tracing.subscribe(handlers);
console.log(tracing.start.name, tracing.hasSubscribers);

async function main() {
  console.log(tracing.traceSync((a) => a + 1, { id: 1 }, null, 1));
  console.log(await tracing.tracePromise(async () => 'kept'));
  await tracing.tracePromise(() => Promise.reject('broken')).catch(console.log);
  await new Promise((resolve) =>
    tracing.traceCallback((done) => setImmediate(done, null, 'late'), 0, {}, null, resolve),
  );
  console.log(tracing.unsubscribe(handlers), tracing.unsubscribe(handlers), tracing.hasSubscribers);
}
main();
