// Data, ends, failures and cancellation cross between Node's streams and web streams.
const { Duplex, PassThrough, Readable, Writable } = require('stream');
const { text } = require('stream/consumers');
const { finished, pipeline } = require('stream/promises');

const failure = (promise) =>
  promise.then(
    () => 'no error',
    (error) => `${error.name} ${error.code} ${error.message}`,
  );
const words = () => Readable.from(['a', 'b', 'c'], { objectMode: false });

(async () => {
  console.log(
    await Array.fromAsync(Readable.toWeb(words())).then((all) => `${Buffer.concat(all)}`),
  );
  console.log(await Readable.fromWeb(ReadableStream.from([1, 2]), { objectMode: true }).toArray());

  const seen = [];
  const slow = new Writable({
    highWaterMark: 1,
    write: (chunk, _, done) => setImmediate(done, null, seen.push(`${chunk}`)),
  });
  await ReadableStream.from(['x', 'y']).pipeTo(Writable.toWeb(slow));
  const sink = new WritableStream({
    write: (chunk) => void seen.push(`${chunk}`),
    close: () => void seen.push('close'),
  });
  await pipeline(['z'], Writable.fromWeb(sink));
  console.log(seen, slow.writableFinished);

  console.log(await text(words().pipe(Duplex.fromWeb(new TransformStream()))));
  console.log(
    await text(ReadableStream.from(['p', 'q']).pipeThrough(Duplex.toWeb(new PassThrough()))),
  );

  const broken = new Readable({ read: () => broken.destroy(new Error('broken')) });
  console.log(await failure(Readable.toWeb(broken).getReader().read()));
  const cut = new Readable({ read: () => cut.destroy() });
  console.log(await failure(Readable.toWeb(cut).getReader().read()));
  const erring = new ReadableStream({
    pull: (controller) => controller.error(new Error('erring')),
  });
  console.log(await failure(finished(Readable.fromWeb(erring).resume())));

  const endless = new Readable({ read() {} });
  await Readable.toWeb(endless).cancel(new Error('enough'));
  console.log(endless.destroyed, endless.errored.message);
  const cancelled = Readable.fromWeb(
    new ReadableStream({ cancel: (reason) => console.log('cancel', reason.message) }),
  );
  console.log(await failure(finished(cancelled.destroy(new Error('gone')))));
})();
