// Whatever throws, the error event comes before its microtasks, and the page goes on.
onerror = (message) => {
  console.log(message);
  queueMicrotask(() => console.log('microtask of onerror'));
};
addEventListener('error', () => console.log('second listener'));
function fail(name, next = () => {}) {
  next();
  queueMicrotask(() => console.log('microtask of', name));
  throw new RangeError(name);
}
const idle = () => requestIdleCallback(() => fail('idle'));
const frame = () => requestAnimationFrame(() => fail('frame', idle));
onmessage = () => fail('listener', frame);
setTimeout(() => queueMicrotask(() => fail('microtask')));
setTimeout('fail("string")');
fail('script', () => postMessage(0));
