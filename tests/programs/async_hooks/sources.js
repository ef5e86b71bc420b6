// Each kind of source calls back in the context of its making, wherever it is listened to or fed.
const { AsyncLocalStorage } = require('node:async_hooks');
const { spawn } = require('node:child_process');
const crypto = require('node:crypto');
const dgram = require('node:dgram');
const dns = require('node:dns');
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');
const path = require('node:path');
const { MessageChannel, Worker } = require('node:worker_threads');
const zlib = require('node:zlib');

const als = new AsyncLocalStorage();
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sources-'));
const file = path.join(folder, 'file');
fs.writeFileSync(file, 'text');

const other = (fn) => als.run('other', fn);
/** Notes the store, then enters one that nobody may see. */
function see(label) {
  console.log(`${label}: ${als.getStore()}`);
  als.enterWith('left behind');
}
const seen = (label, then) => () => {
  see(label);
  then?.();
};

const cases = {
  timeout: (done) => setTimeout(seen('timeout', done)),
  interval(done) {
    let count = 0;
    const timer = setInterval(seen('interval', () => ++count === 2 && done(clearInterval(timer))));
  },
  refresh(done) {
    let count = 0;
    const again = () => setImmediate(() => als.run('after firing', () => timer.refresh()));
    const timer = setTimeout(seen('refresh', () => (++count === 2 ? done() : again())));
    other(() => timer.refresh());
  },
  immediate(done) {
    setImmediate(seen('immediate'));
    als.exit(() => setImmediate(seen('next immediate', done)));
  },
  ticks(done) {
    let wrong = 0;
    for (let i = 0; i < 1000; i++) {
      als.run(i, () => process.nextTick((made) => (wrong += als.getStore() !== made), i));
    }
    process.nextTick(seen('tick', () => done(console.log('wrong ticks:', wrong))));
  },
  microtask: (done) => queueMicrotask(seen('microtask', done)),
  readFile: (done) => fs.readFile(file, seen('readFile', done)),
  rm: (done) => fs.rm(`${folder}/none`, { recursive: true, force: true }, seen('rm', done)),
  lookup: (done) => dns.lookup('localhost', seen('lookup', done)),
  pbkdf2: (done) => crypto.pbkdf2('a', 'b', 1, 8, 'sha1', seen('pbkdf2', done)),
  gzip: (done) => zlib.gzip('text', seen('gzip', done)),
  zlibStream(done) {
    const stream = zlib.createGzip();
    other(() => stream.once('data', seen('zlib data')).on('close', done).end('text'));
  },
  sockets(done) {
    const server = net.createServer((socket) => {
      see('connection');
      socket.on(
        'data',
        seen('accepted data', () => socket.end('pong')),
      );
    });
    server.listen(0, '127.0.0.1', () => {
      see('listening');
      const client = als.run('client', () => net.connect(server.address().port, '127.0.0.1'));
      client.on(
        'connect',
        seen('connect', () => client.write('ping')),
      );
      client.on('data', seen('client data'));
      client.on(
        'close',
        seen('client close', () => server.close(done)),
      );
    });
  },
  udp(done) {
    const socket = dgram.createSocket('udp4');
    socket.on(
      'message',
      seen('datagram', () => socket.close(done)),
    );
    other(() =>
      socket.bind(0, '127.0.0.1', () => socket.send('x', socket.address().port, '127.0.0.1')),
    );
  },
  child(done) {
    const child = spawn('cat');
    other(() => {
      child.stdout.once(
        'data',
        seen('child output', () => child.stdin.end()),
      );
      child.on('exit', seen('child exit', done));
      child.stdin.write('x');
    });
  },
  signal(done) {
    const alive = setInterval(() => {}, 1000);
    process.once(
      'SIGUSR2',
      seen('signal', () => done(clearInterval(alive))),
    );
    other(() => process.kill(process.pid, 'SIGUSR2'));
  },
  watch(done) {
    const watcher = fs.watch(file);
    other(() =>
      watcher.once(
        'change',
        seen('change', () => done(watcher.close())),
      ),
    );
    fs.writeFileSync(file, 'new');
  },
  port(done) {
    const { port1, port2 } = new MessageChannel();
    other(() => {
      port1.on('message', seen('message')).on('close', seen('port close', done));
      port2.postMessage(1);
      port2.postMessage(2);
      port2.close();
    });
  },
  worker(done) {
    const worker = new Worker('require("worker_threads").parentPort.postMessage(1)', {
      eval: true,
    });
    other(() => worker.on('message', seen('worker message')).on('exit', seen('worker exit', done)));
  },
  uncaught(done) {
    other(() => process.once('uncaughtException', seen('uncaught', done)));
    setTimeout(() => {
      throw new Error('lost');
    });
  },
};

// Made before any store exists.
setImmediate(() => als.enterWith('left behind'));
setImmediate(async () => {
  see('older than the first store');
  for (const [name, start] of Object.entries(cases)) {
    await new Promise((done) => als.run(`made by ${name}`, start, done));
  }
  fs.rmSync(folder, { recursive: true });
});
process.on('exit', seen('exit'));
