function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

process.removeAllListeners('warning');
process.on('warning', ({ name, message, code, detail }) =>
  console.log(name, message, code, detail),
);
process.emitWarning('plain');
process.emitWarning('typed', 'CustomWarning', 'W1');
process.emitWarning('detailed', { code: 'W2', detail: 'more' });
process.emitWarning(new RangeError('given'));
process.noDeprecation = true;
process.emitWarning('dropped', 'DeprecationWarning');
for (const args of [[1], ['text', 1], ['text', 'Type', 1]])
  attempt(() => process.emitWarning(...args));
