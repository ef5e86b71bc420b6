// Messages arrive whole and in order in both formats, however the bytes are split.
const { fork } = require('child_process');
const { once } = require('events');

async function echo(serialization) {
  const child = fork(__filename, { serialization });
  const long = '€'.repeat(200_000);
  const sent = [null, 0, 'a\nb', { when: new Date(0), set: new Set([1]) }, long, 'last'];
  for (const message of sent) child.send(message);
  child.on('message', (message) => {
    console.log(message === long ? 'long' : message);
    if (message === 'last') child.disconnect();
  });
  console.log(await once(child, 'exit'), child.connected, child.channel);
  child.send('late', (error) => console.log(error.code));
}

if (process.send) {
  console.log(process.connected, process.env.NODE_CHANNEL_FD);
  process.on('message', (message) => process.send(message));
} else {
  echo('json').then(() => echo('advanced'));
}
