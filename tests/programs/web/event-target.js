// Which listeners a dispatch reaches, and what the event shows them.
const target = new EventTarget();
const say = (text) => () => console.log(text);
const fire = (type, options) => console.log(type, target.dispatchEvent(new Event(type, options)));

const twice = say('added twice');
const controller = new AbortController();
target.addEventListener('a', twice);
target.addEventListener('a', twice);
target.addEventListener('a', say('capture, once'), { capture: true, once: true });
target.addEventListener('a', { handleEvent: say('object') }, { signal: controller.signal });
fire('a');
controller.abort();
fire('a');

target.addEventListener('b', () => target.addEventListener('b', say('added by the first')));
target.addEventListener('b', say('second'));
fire('b');
target.addEventListener('c', () => target.addEventListener('c', say('added by the last')));
fire('c');

target.addEventListener('d', (event) => {
  console.log(event.eventPhase, event.currentTarget === target, event.isTrusted, event.detail);
  event.preventDefault();
  event.stopImmediatePropagation();
});
target.addEventListener('d', say('never'));
fire('d', { cancelable: true });
console.log(target.dispatchEvent(new CustomEvent('d', { detail: 7 })));

process.on('uncaughtException', (error) => console.log('uncaught', error));
target.addEventListener('e', () => Promise.reject('rejected'));
target.addEventListener('e', () => {
  throw 'thrown';
});
fire('e');
