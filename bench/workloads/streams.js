// A million objects through a pipeline of three streams.
const { Readable, Transform, Writable, pipeline } = require('node:stream');
const COUNT = 1_000_000;
let sent = 0;
let total = 0;
pipeline(
  new Readable({
    objectMode: true,
    read() {
      this.push(sent < COUNT ? { n: sent++ } : null);
    },
  }),
  new Transform({ objectMode: true, transform: (item, _, done) => done(null, { n: item.n & 1 }) }),
  new Writable({ objectMode: true, write: (item, _, done) => done(void (total += item.n)) }),
  () => total === COUNT / 2 && console.log('ok'),
);
