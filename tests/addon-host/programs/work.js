const addon = require(`${process.env.ADDONS}/host.node`);

process.on('uncaughtException', (error) => console.log('uncaught', error.message));
addon.work(1, (status) => {
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
  console.log(status);
  cancelOne();
});

function cancelOne() {
  for (let i = 0; i < 4; i++) addon.work(300, () => {});
  addon.work(0, (status) => {
    console.log(status);
    throw new Error('from complete');
  });
  console.log(addon.cancelLast());
}
