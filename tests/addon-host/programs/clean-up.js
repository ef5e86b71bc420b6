const addon = require(`${process.env.ADDONS}/host.node`);

addon.addHooks();
process.on('exit', () => {
  console.log('exit');
  setTimeout(() => console.log('too late'), 1);
});
