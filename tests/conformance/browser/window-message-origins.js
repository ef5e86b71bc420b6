// A message is delivered only if its target origin is the page's.
onmessage = (event) => console.log(event.data, event.origin === location.origin, window.event === event);
postMessage(undefined);
postMessage('own', origin);
postMessage('slash', '/');
postMessage('other', 'http://example.invalid');
postMessage('options', { targetOrigin: '*' });
console.log('outside a listener:', window.event);
