let isReady = false;
setTimeout(() => (isReady = true), 0);

async function wait() {
  console.log('waiting');
  while (!isReady) await null;
  console.log('ready');
}
wait();
