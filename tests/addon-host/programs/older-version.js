const addon = require(`${process.env.ADDONS}/host8.node`);

process.on('uncaughtException', () => console.log('uncaught'));
process.on('warning', (warning) => console.log(warning.name, warning.code));
addon.thread(1, 0, () => {
  throw new Error('dropped');
});
