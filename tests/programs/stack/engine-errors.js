// An error that the engine throws has a stack like any other. Only its message differs from V8's.
function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}

function readFromNull() {
  return JSON.parse('null').x;
}

function show(label, error, stack = error.stack) {
  const [head, frame] = stack.split('\n');
  const place = /^ {4}at (\w+) \(.*engine-errors\.js:(\d+):\d+\)$/.exec(frame);
  console.log(label, head === `${error.name}: ${error.message}`, place?.slice(1));
}

const plain = thrownBy(readFromNull);
show('plain', plain);
console.log(Object.hasOwn(plain, 'stack'), Reflect.ownKeys({ ...plain }));
show('frozen', Object.freeze(thrownBy(readFromNull)));

const replaced = thrownBy(readFromNull);
replaced.stack = 'mine';
console.log(replaced.stack, Object.keys(replaced));

const { prepareStackTrace } = Error;
Error.prepareStackTrace = (_, sites) => sites[0].getFunctionName();
console.log(thrownBy(readFromNull).stack);
Error.prepareStackTrace = prepareStackTrace;

const imitation = Object.create(Error.prototype);
console.log(imitation.stack, Error.prototype.stack);
imitation.stack = 'assigned';
console.log(Object.getOwnPropertyDescriptor(imitation, 'stack'));
