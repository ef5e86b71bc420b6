const seen = [];
const keep = (object) => (seen.push(object), object);
const start = (controller) => void keep(controller);

function report() {
  for (const object of seen)
    console.log(object.constructor.name, JSON.stringify(object), Object.keys(object));
}

async function main() {
  const source = keep(new ReadableStream({ start }));
  const bytes = keep(new ReadableStream({ type: 'bytes', start }));
  keep(bytes.getReader({ mode: 'byob' })).read(new Uint8Array(1));
  keep(seen[2].byobRequest);
  const sink = keep(new WritableStream({ start }));
  const transform = keep(new TransformStream({ start }));
  keep(source.getReader()).releaseLock();
  keep(sink.getWriter()).releaseLock();
  keep(new CountQueuingStrategy({ highWaterMark: 1 }));
  keep(new ByteLengthQueuingStrategy({ highWaterMark: 1 }));
  seen[0].enqueue('chunk');
  seen[0].close();
  await source.pipeThrough(transform).pipeTo(sink);
  report();
  console.log(typeof JSON.stringify(new ReadableStream().values()));
}
main();
