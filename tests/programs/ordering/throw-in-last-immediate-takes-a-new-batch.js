process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  setTimeout(() => console.log('timer'));
  setImmediate(() => console.log('next immediate'));
  process.nextTick(() => console.log('tick'));
  for (const end = Date.now() + 3; Date.now() < end;);
  throw new Error();
});
