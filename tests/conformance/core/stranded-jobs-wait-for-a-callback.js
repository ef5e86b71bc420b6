// The engine's chores may fall due in the wait, and must not run the job that the throw leaves behind.
process.on('uncaughtException', (error) => console.log('uncaught', error));
setImmediate(() => {
  require('fs').stat('.', () => {
    setImmediate(() => console.log('immediate'));
    Promise.resolve().then(() => console.log('promise job'));
    throw 'stat';
  });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
});
