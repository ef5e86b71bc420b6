const { pathToFileURL } = require('url');
const { Worker, isMainThread } = require('worker_threads');
if (isMainThread) {
  new Worker(pathToFileURL(__filename)).on(
    'exit',
    () => new Worker(new URL('data:text/javascript,console.log(await "data")')),
  );
} else {
  console.log('file');
}
