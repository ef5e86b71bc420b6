// The bytes of the 'advanced' serialization are Node's, so that either end may be a Node.
const { spawn } = require('child_process');

const MESSAGES = [
  'ff0f5c000a026162', // a Buffer
  'ff0f6f2201615c00040201007b01', // a Uint16Array in an object
  'ff0f6f2201615c016f22017849027b012201626f7b002201635e037b03', // a host object's properties, then a reference
];

if (process.send) {
  process.on('message', (message) => process.send(message));
} else {
  const child = spawn(process.execPath, [__filename], {
    stdio: ['ignore', 'inherit', 'inherit', 'pipe'],
    env: { ...process.env, NODE_CHANNEL_FD: '3', NODE_CHANNEL_SERIALIZATION_MODE: 'advanced' },
  });
  const channel = child.stdio[3];
  for (const hex of MESSAGES)
    channel.write((hex.length / 2).toString(16).padStart(8, '0') + hex, 'hex');
  let [rest, count] = [Buffer.alloc(0), 0];
  channel.on('data', (bytes) => {
    rest = Buffer.concat([rest, bytes]);
    for (let end; rest.length >= 4 && (end = 4 + rest.readUInt32BE()) <= rest.length; count++) {
      console.log(rest.toString('hex', 4, end));
      rest = rest.subarray(end);
    }
    if (count === MESSAGES.length) channel.end();
  });
}
