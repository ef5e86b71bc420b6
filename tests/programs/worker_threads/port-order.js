// A port that feeds itself gives way to the loop after each batch.
const { port1, port2 } = new MessageChannel();
let count = 0;
port2.on('message', () => (++count < 2500 ? port1.postMessage(0) : port1.close()));
port1.on('close', () => console.log('close 1', count));
port2.on('close', () => console.log('close 2', count));
port1.postMessage(0);
let turns = 0;
setImmediate(function turn() {
  console.log('turn', count);
  if (++turns < 5) setImmediate(turn);
});
