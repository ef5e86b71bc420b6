// Overdue timers are queued together, but after three in a row a task with no delay gets a turn.
const spin = (ms) => {
  const end = performance.now() + ms;
  while (performance.now() < end);
};
setTimeout(() => {
  for (let n = 1; n <= 9; n++) {
    setTimeout(() => {
      console.log('delayed', n);
      setTimeout(() => console.log('zero', n));
    }, 1);
  }
  spin(5);
}, 60);
