// The functions of node:stream take web streams, and errors have Node's codes.
const { addAbortSignal, isDisturbed, isErrored, isReadable } = require('stream');
const { finished, pipeline } = require('stream/promises');

const state = (stream) => console.log(isDisturbed(stream), isErrored(stream), isReadable(stream));

(async () => {
  const source = ReadableStream.from(['a', 'b']);
  state(source);
  const ended = finished(source);
  const upper = new TransformStream({
    transform: (chunk, out) => out.enqueue(chunk.toUpperCase()),
  });
  const sink = new WritableStream({ write: (chunk) => console.log(chunk) });
  await pipeline(source, upper, sink);
  await Promise.all([ended, finished(sink)]);
  state(source);

  const aborted = addAbortSignal(AbortSignal.abort(), new ReadableStream());
  await finished(aborted).catch((error) => console.log(error.name));
  state(aborted);

  let controller;
  const stream = new ReadableStream({ start: (given) => void (controller = given) });
  console.log(stream, new WritableStream());
  stream.getReader();
  controller.close();
  for (const misuse of [
    () => controller.close(),
    () => controller.enqueue(1),
    () => stream.getReader(),
  ]) {
    try {
      misuse();
    } catch (error) {
      console.log(error.name, error.code, error.message);
    }
  }
})();
