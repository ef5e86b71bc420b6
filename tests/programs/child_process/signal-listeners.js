// Signals come in the order sent, in the poll phase, with their name and number.
const alive = setInterval(() => {}, 1000);
for (const name of ['SIGUSR2', 'SIGHUP']) process.on(name, (...args) => console.log(args));
process.on('SIGINT', () => setImmediate(() => clearInterval(alive)));
for (const name of ['SIGUSR2', 'SIGHUP', 'SIGUSR2', 'SIGINT']) process.kill(process.pid, name);
process.nextTick(() => console.log('tick', process.kill(process.pid, 0)));
