// A frame's callbacks share one time, have microtasks between them, and can cancel each other.
let first;
requestAnimationFrame((time) => {
  first = time;
  console.log('a', time <= performance.now());
  queueMicrotask(() => {
    console.log('microtask of a');
    cancelAnimationFrame(b);
  });
});
const b = requestAnimationFrame(() => console.log('b'));
requestAnimationFrame((time) => {
  console.log('c', time === first);
  requestAnimationFrame((next) => console.log('a frame or more later:', next - first > 16));
});
