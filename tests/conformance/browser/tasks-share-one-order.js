// Zero timers, messages and posted tasks run in the order queued, whatever their source.
setTimeout(() => {
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = () => console.log('port');
  onmessage = () => console.log('window');
  onunhandledrejection = () => console.log('rejection');
  requestIdleCallback(() => console.log('idle'));
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  Promise.reject(1);
  setTimeout(() => console.log('timer 1'));
  port1.postMessage(0);
  postMessage(0);
  scheduler.postTask(() => console.log('posted'));
  setTimeout(() => console.log('timer 2'));
  scheduler.yield().then(() => console.log('yield'));
  scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking' });
});
