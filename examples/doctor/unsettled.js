// Ends early with status 0 and no message: 'ready' has passed by the time that anyone waits for it.
//
//   rondo doctor examples/doctor/unsettled.js
const { EventEmitter, once } = require('node:events');
const fs = require('node:fs/promises');

const database = new EventEmitter();
process.nextTick(() => database.emit('ready'));

async function connect() {
  await fs.readFile(__filename);
  await once(database, 'ready');
}

async function main() {
  await connect();
  console.log('migrated');
}

main();
