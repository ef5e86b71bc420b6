// Microtasks run between a signal's listeners only if the loop aborted it.
function listen(signal) {
  signal.addEventListener('abort', () => queueMicrotask(() => console.log('microtask')));
  signal.onabort = () => console.log(signal.reason.name, signal.reason.message);
}
const controller = new AbortController();
listen(controller.signal);
onmessage = () => {
  controller.abort();
  console.log('abort returned');
  listen(AbortSignal.timeout(1));
};
postMessage(0);
