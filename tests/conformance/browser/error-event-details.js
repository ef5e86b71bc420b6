// What the error event says, and that a listener which throws does not raise another.
let calls = 0;
addEventListener('error', (event) => {
  const { message, lineno, filename, cancelable, isTrusted } = event;
  console.log(++calls, message, lineno, filename.endsWith('.js'), cancelable, isTrusted);
  console.log(event instanceof ErrorEvent, event.defaultPrevented);
  throw new Error('from the listener');
});
onerror = () => calls === 1;
addEventListener('error', (event) => console.log('canceled:', event.defaultPrevented));
reportError(new TypeError('typed'));
reportError('text');
reportError({ plain: true });
