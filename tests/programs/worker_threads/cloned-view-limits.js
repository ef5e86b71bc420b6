// Views on buffers that are full, shared, moved or too short keep their kind in a clone.
const v8 = require('v8');
const { MessageChannel, receiveMessageOnPort } = require('worker_threads');

const viewsOn = (buffer) =>
  [Uint8Array, Uint32Array, DataView].flatMap((Type) => [
    new Type(buffer, 4),
    new Type(buffer, 4, 4 / (Type.BYTES_PER_ELEMENT ?? 1)),
  ]);

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

function post(value, transfer) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(value, transfer);
  return receiveMessageOnPort(port2).message;
}

for (const copy of [(value, transfer) => structuredClone(value, { transfer }), post]) {
  for (const isMoved of [false, true]) {
    for (const maxByteLength of [8, 10, 16]) {
      const buffer = new ArrayBuffer(8, { maxByteLength });
      const views = copy(viewsOn(buffer), isMoved ? [buffer] : []);
      const arrived = views[0].buffer;
      arrived.resize(6);
      const offsets = views.slice(0, 4).map((view) => `${view.byteOffset}+${view.byteLength}`);
      console.log(arrived.maxByteLength, ...offsets, views[4].byteLength);
    }
  }
  const shared = new SharedArrayBuffer(8, { maxByteLength: 16 });
  const views = copy(viewsOn(shared), []);
  shared.grow(13);
  console.log(views[0].buffer.maxByteLength, ...views.map((view) => view.byteLength));

  const buffer = new ArrayBuffer(8, { maxByteLength: 16 });
  const outside = viewsOn(buffer);
  buffer.resize(2);
  for (const view of outside) console.log(attempt(() => copy(view, []).byteLength));
}

const buffer = new ArrayBuffer(8, { maxByteLength: 16 });
const views = viewsOn(buffer);
for (const value of [buffer, ...views]) {
  const bytes = v8.serialize(value);
  const back = v8.deserialize(bytes);
  console.log(bytes.subarray(2).toString('hex'), back.byteLength, back.maxByteLength);
}
buffer.resize(2);
console.log(v8.serialize(views[1]).subarray(2).toString('hex'));
