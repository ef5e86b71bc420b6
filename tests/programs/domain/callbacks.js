const domain = require('domain');
const fs = require('fs');
const vm = require('vm');
const { MessageChannel } = require('worker_threads');

const starters = {
  tick: (fail) => process.nextTick(fail),
  immediate: (fail) => setImmediate(fail),
  timer: (fail) => setTimeout(fail, 1),
  file: (fail) => fs.readFile(__filename, fail),
  then: (fail) => Promise.resolve().then(() => setImmediate(fail)),
  foreign: (fail) => vm.runInNewContext('Promise.resolve()').then(() => setImmediate(fail)),
  rejection: async (fail) => fail(await null),
  port(fail) {
    const { port1, port2 } = new MessageChannel();
    port1.once('message', () => (port1.close(), fail()));
    port2.postMessage(1);
  },
};

const waiting = Object.entries(starters);
function next() {
  if (waiting.length === 0) return console.log('left', domain._stack.length);
  const [name, start] = waiting.shift();
  const own = domain.create().on('error', (error) => {
    console.log(error.message, error.domainThrown, error.domain === own);
    resume();
  });
  let resume;
  new Promise((resolve) => (resume = resolve)).then(next);
  own.run(start, () => {
    throw new Error(`${name} ${process.domain === own}`);
  });
}
next();
