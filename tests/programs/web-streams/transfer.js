// A transferred stream works in its new thread, and errors and cancelling cross over.
const { Worker } = require('node:worker_threads');

const moved = (stream) => structuredClone(stream, { transfer: [stream] });

async function main() {
  const source = ReadableStream.from(['a', 'b']);
  const upper = new TransformStream({ transform: (text, to) => to.enqueue(text.toUpperCase()) });
  const { promise, resolve } = Promise.withResolvers();
  const sink = new WritableStream({ write: (text) => console.log(text), close: resolve });
  const streams = [source, upper, sink];
  const worker = new Worker(
    `const { workerData: [source, upper, sink], parentPort } = require('node:worker_threads');
    parentPort.on('message', () => {});
    source.pipeThrough(upper).pipeTo(sink);`,
    { eval: true, workerData: streams, transferList: streams },
  );
  console.log(source.locked, upper.readable.locked, upper.writable.locked, sink.locked);
  await promise;
  await worker.terminate();

  const failing = new ReadableStream({ pull: (to) => to.error(new RangeError('broken')) });
  await Array.fromAsync(moved(failing)).catch((error) => console.log(`${error}`));
  await Array.fromAsync(moved(ReadableStream.from([() => {}]))).catch(({ name }) =>
    console.log(name),
  );

  const unlisted = new ReadableStream();
  for (const use of [() => structuredClone(unlisted), () => moved(sink.getWriter() && sink)]) {
    try {
      use();
    } catch (error) {
      console.log(error.name, unlisted.locked);
    }
  }
  const alive = setInterval(() => {}, 1000);
  console.log(
    await new Promise((cancel) => moved(new ReadableStream({ cancel })).cancel('enough')),
  );
  clearInterval(alive);
}

main();
