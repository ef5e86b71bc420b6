const addon = require(`${process.env.ADDONS}/host.node`);

process.on('uncaughtException', (error) => console.log('uncaught', error.message));
addon.thread(3, 0, (count) => {
  console.log(count);
  if (count === 3) throw new Error('from a call');
  queueMicrotask(() => console.log('drained'));
});
addon.idleFunction(() => console.log('never'), 0);
