const dgram = require('dgram');
const dns = require('dns');
const http = require('http');
const net = require('net');
const { PassThrough, Readable, Writable, finished, pipeline } = require('stream');
const { callbackify } = require('util');
const zlib = require('zlib');

const turn = () => new Promise(setImmediate);
const sink = () => new Writable({ write: (chunk, encoding, done) => done() });

const cases = {
  write: (done) => sink().write('a', done),
  end: (done) => sink().end(done),
  destroy: (done) => sink().on('close', done).destroy(),
  resume: (done) => new PassThrough().on('resume', done).resume(),
  finished: (done) => finished(sink().end(), done),
  pipeline: (done) => pipeline(Readable.from(['a']), sink(), done),
  net: (done) => net.createServer().close(done),
  http: (done) =>
    new http.OutgoingMessage()
      .on('error', () => {})
      .destroy()
      .write('a', done),
  dgram: (done) => dgram.createSocket('udp4').close(done),
  dns: (done) => dns.lookup('127.0.0.1', done),
  zlib: (done) => zlib.createGzip().close(done),
  callbackify: (done) => callbackify(async () => {})(done),
};

(async () => {
  const real = process.nextTick;
  console.log(real.name, real.length);
  for (const [name, start] of Object.entries(cases)) {
    const held = [];
    let isDone = false;
    process.nextTick = (callback, ...args) => held.push(() => callback(...args));
    start(() => (isDone = true));
    await turn();
    const wasHeld = !isDone;
    process.nextTick = real;
    for (const tick of held) tick();
    await turn();
    console.log(name, { wasHeld, isDone });
  }
})();
