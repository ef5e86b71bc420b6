for (const name of ['older', 'newer'])
  process.addUncaughtExceptionCaptureCallback((error) => {
    console.log(name, 'sees', error);
    return error === name;
  });
process.on('uncaughtException', (error) => console.log('listener sees', error));
for (const name of ['newer', 'older', 'neither'])
  setImmediate(() => {
    throw name;
  });
