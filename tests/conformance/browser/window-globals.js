// A classic script: its declarations are the window's, and Node's globals are missing.
function declared() {}
const lexical = 1;
console.log(this === window, self === globalThis, window.declared === declared, window.lexical, lexical);
console.log(`${window}`, window instanceof Window, window instanceof EventTarget, window instanceof AbortSignal);
for (const name of ['process', 'require', 'module', 'setImmediate', 'Buffer', 'global', '__dirname']) {
  console.log(name, name in window);
}
console.log(JSON.stringify(window.name), onerror, onmessage, onunhandledrejection, onrejectionhandled);
console.log(new URL('../b?x=1', 'http://localhost/a/').href, new TextEncoder().encode('é').join(), btoa('a'));
console.log(new DOMException('m', 'AbortError').code, new CustomEvent('x', { detail: 2 }).detail);
console.log(structuredClone(new Map([[1, new Date(0)]])).get(1).getTime(), typeof performance.now());
console.log(setTimeout(() => {}), requestAnimationFrame(() => {}), requestIdleCallback(() => {}));
addEventListener('DOMContentLoaded', ({ type }) => console.log(type));
onload = ({ type }) => console.log(type);
Promise.resolve().then(() => console.log('microtask'));
