// The test serves PEER_PORT, and answers each connection with one word.
const fs = require('fs');
const net = require('net');

net.connect(process.env.PEER_PORT, '127.0.0.1').on('data', (word) => {
  const timer = setTimeout(() => {
    console.log(`${word} timed out`);
    process.exitCode = 3;
  }, 25);
  fs.stat(__filename, () => clearTimeout(timer));
});
