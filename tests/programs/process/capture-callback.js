function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

process.on('uncaughtException', (error) => console.log('event', error.message));
attempt(() => process.setUncaughtExceptionCaptureCallback(1));
process.setUncaughtExceptionCaptureCallback((error) => {
  console.log('captured', error.message, process.hasUncaughtExceptionCaptureCallback());
  process.setUncaughtExceptionCaptureCallback(null);
});
attempt(() => process.setUncaughtExceptionCaptureCallback(() => {}));
setImmediate(() => {
  throw new Error('second');
});
throw new Error('first');
