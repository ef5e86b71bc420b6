// A port delivers only once started, takes its backlog along when transferred, and drops it when closed.
const attempt = (work) => {
  try {
    console.log(work());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
};
const [unstarted, closing, moved, carrier] = Array.from({ length: 4 }, () => new MessageChannel());
unstarted.port2.addEventListener('message', () => console.log('never started'));
unstarted.port1.postMessage(0);

carrier.port2.onmessage = ({ data, ports }) => {
  console.log('arrived', data.port === ports[0], Object.isFrozen(ports), data.bytes.join());
  data.port.onmessage = (event) => {
    console.log(event.data, event.source, event.isTrusted);
    if (event.data === 'after the move') closeMidway();
  };
};
const bytes = new Uint8Array([1, 2]);
moved.port1.postMessage('before the move');
carrier.port1.postMessage({ port: moved.port2, bytes }, [moved.port2, bytes.buffer]);
moved.port1.postMessage('after the move');
console.log('left behind', bytes.length);

function closeMidway() {
  closing.port2.onmessage = ({ data }) => {
    console.log('message', data);
    if (data === 2) closing.port2.close();
  };
  for (const n of [1, 2, 3]) closing.port1.postMessage(n);
  closing.port1.close();
}

attempt(() => carrier.port1.postMessage(0, [moved.port2]));
attempt(() => carrier.port1.postMessage(0, [carrier.port1]));
attempt(() => carrier.port1.postMessage(0, [{}]));
attempt(() => carrier.port1.postMessage(moved.port1));
attempt(() => structuredClone(0, { transfer: [bytes.buffer] }));
attempt(() => structuredClone(new Event('x')));
