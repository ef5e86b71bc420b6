const os = require('node:os');

console.log(
  os.type(),
  os.platform(),
  `${os.hostname}` === os.hostname(),
  os.arch() === process.arch,
);
console.log(os.freemem() > 0, os.totalmem() >= os.freemem(), os.uptime() > 0, os.loadavg().length);
console.log(
  os.availableParallelism() >= 1,
  Object.keys(os.cpus()[0]),
  Object.keys(os.cpus()[0].times),
);
console.log(os.networkInterfaces().lo.find(({ family }) => family === 'IPv4'));
console.log(
  os.constants.signals.SIGTERM,
  os.constants.errno.ENOENT,
  require('node:constants').O_RDONLY,
);
