requestAnimationFrame(() => {
  console.log('frame 1, first');
  requestAnimationFrame(() => console.log('frame 2'));
  queueMicrotask(() => console.log('microtask'));
});
requestAnimationFrame(() => console.log('frame 1, second'));

console.log('script');
