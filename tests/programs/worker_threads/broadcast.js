const { receiveMessageOnPort } = require('worker_threads');
const [sender, first, second, other] = ['a', 'a', 'a', 'b'].map(
  (name) => new BroadcastChannel(name),
);
sender.postMessage(new Int32Array(new SharedArrayBuffer(4)));
receiveMessageOnPort(first).message[0] = 9;
console.log(receiveMessageOnPort(other), receiveMessageOnPort(sender));
second.onmessage = ({ data }) => {
  console.log(data);
  for (const channel of [sender, first, second, other]) channel.close();
  try {
    sender.postMessage(1);
  } catch (error) {
    console.log(error.name);
  }
};
