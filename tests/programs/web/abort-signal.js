// Combined signals are all aborted before any listener runs, and onabort keeps its place.
const controller = new AbortController();
const { signal } = controller;
const child = AbortSignal.any([signal, new AbortController().signal]);
const grandchild = AbortSignal.any([child]);
signal.onabort = () => console.log('replaced');
signal.addEventListener('abort', (event) => console.log(event.isTrusted, grandchild.aborted));
signal.onabort = () => console.log('handler');
grandchild.onabort = () => console.log('grandchild', grandchild.reason === signal.reason);
child.onabort = () => console.log('child');
controller.abort();
controller.abort('again');
console.log(controller, String(signal.reason), AbortSignal.any([signal]).aborted);

const error = new DOMException('text', { name: 'TimeoutError', cause: 1 });
console.log(error instanceof Error, error.code, error.cause, Object.keys(error), `${error}`);
try {
  new AbortSignal();
} catch ({ code }) {
  console.log(code);
}
