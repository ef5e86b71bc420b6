const { mock } = require('node:test');

mock.timers.enable({ now: 1000 });
setTimeout(() => console.log('timeout', Date.now()), 25);
setInterval(() => console.log('interval', Date.now()), 10);
setImmediate(() => console.log('immediate'));
clearTimeout(setTimeout(() => console.log('cleared'), 5));
mock.timers.tick(30);
console.log(new Date().toISOString());
mock.timers.reset();
console.log(Date.now() > 2000);
