// A check phase does not drain by itself, so the jobs behind a tick that threw follow an immediate.
process.on('uncaughtException', (error) => console.log('uncaught', error));
setImmediate(() => {
  process.nextTick(() => {
    throw 'tick';
  });
  Promise.resolve().then(() => console.log('microtask'));
  setImmediate(() => console.log('first immediate'));
  setImmediate(() => console.log('second immediate'));
});
