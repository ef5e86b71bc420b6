process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => console.log('timer'));
process.nextTick(() => console.log('tick'));
for (const end = Date.now() + 3; Date.now() < end;);
throw new Error();
