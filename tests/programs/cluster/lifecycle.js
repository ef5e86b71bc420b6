// Each way for a worker to end, with the events and states that the primary sees.
const cluster = require('cluster');
const { once } = require('events');

const ENDINGS = {
  'primary disconnects': (worker) => worker.disconnect(),
  'primary kills': (worker) => worker.kill(),
  'primary destroys': (worker) => worker.destroy('SIGKILL'),
  'channel closes': (worker) => worker.process.disconnect(),
  'worker disconnects': (worker) => worker.send('disconnect'),
  'worker kills': (worker) => worker.send('kill'),
  'cluster disconnects': () => new Promise((resolve) => cluster.disconnect(resolve)),
};

async function primary() {
  cluster.on('setup', ({ args }) => console.log('setup', args));
  cluster.setupPrimary({ args: ['given'], serialization: 'advanced' });
  for (const event of ['fork', 'online', 'listening']) {
    cluster.on(event, (worker) => worker.id === 1 && console.log(event, worker.state));
  }
  for (const [name, end] of Object.entries(ENDINGS)) {
    const worker = cluster.fork({ ENDING: name });
    const [sender, message] = await once(cluster, 'message');
    console.log(sender === worker, message);
    const gone = Promise.all([once(worker, 'exit'), once(worker, 'disconnect')]);
    const ending = end(worker);
    console.log(' ', worker.state, worker.exitedAfterDisconnect, Object.keys(cluster.workers));
    const [[exit]] = await Promise.all([gone, ending]);
    console.log(' ', exit, worker.exitedAfterDisconnect, worker.isDead(), worker.isConnected());
    console.log(' ', cluster.workers);
  }
}

if (cluster.isPrimary) primary();
else {
  const { worker } = cluster;
  worker.on('message', (method) => worker[method]());
  require('net')
    .createServer()
    .listen(0, () => {
      const { ENDING, NODE_UNIQUE_ID } = process.env;
      const facts = new Set([ENDING, worker.id, process.argv[2], NODE_UNIQUE_ID, cluster.fork]);
      setImmediate(() => worker.send(facts));
    });
}
