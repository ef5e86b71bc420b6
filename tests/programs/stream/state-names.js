// Packages read and set the fields of a stream's state by name, and each stands alone.
const { Duplex } = require('node:stream');

const BOTH = 'constructed ended destroyed errorEmitted closed closeEmitted objectMode emitClose';
const NAMES = {
  _readableState: `${BOTH} autoDestroy sync dataEmitted endEmitted reading readingMore resumeScheduled
    readableListening needReadable emittedReadable multiAwaitDrain`,
  _writableState: `${BOTH} autoDestroy sync ending finalCalled prefinished finished needDrain writing
    bufferProcessing decodeStrings`,
};

for (const [side, list] of Object.entries(NAMES)) {
  const names = list.split(/\s+/);
  const state = new Duplex()[side];
  const set = () => names.filter((name) => state[name] === true);
  console.log(side, set().join(' '));
  for (const name of names) state[name] = false;
  const alone = names.filter((name) => {
    state[name] = true;
    const isAlone = set().join() === name;
    state[name] = false;
    return isAlone;
  });
  console.log(alone.length, 'of', names.length);
}

const { _readableState: reader } = new Duplex();
console.log([
  reader.flowing,
  ...[true, false, null].map((mode) => ((reader.flowing = mode), reader.flowing)),
]);

// A listener of 'data' is called through whatever `emit` the stream has.
const watched = new Duplex({ objectMode: true, read() {} });
watched.emit = function (name, ...args) {
  if (name === 'data') console.log('emit', ...args);
  return Duplex.prototype.emit.call(this, name, ...args);
};
watched.on('data', (chunk) => console.log('data', chunk)).push(1);

const capturing = new Duplex({ objectMode: true, captureRejections: true, read() {} });
capturing.on('error', (error) => console.log('captured', error.message));
capturing.on('data', (chunk) => Promise.reject(new Error(chunk))).push('late');
