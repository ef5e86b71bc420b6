// Bytes that come in the buffer of a reader that has let go still reach the next reader.
let controller;
const stream = new ReadableStream({ type: 'bytes', start: (given) => void (controller = given) });
const first = stream.getReader({ mode: 'byob' });
first.read(new Uint8Array(4)).catch((error) => console.log(error.name));
const request = controller.byobRequest;
first.releaseLock();

const second = stream.getReader();
const early = second.read();
request.view[0] = 7;
request.respond(1);
Promise.race([early, second.read()]).then(console.log);
