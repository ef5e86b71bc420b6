// An interval's next beat counts from its schedule, so it precedes a timer of the same delay set by this one.
const spin = (ms) => {
  const end = performance.now() + ms;
  while (performance.now() < end);
};
let beats = 0;
const interval = setInterval(() => {
  console.log('beat', ++beats);
  setTimeout((beat) => console.log('timer of', beat), 10, beats);
  if (beats === 3) clearInterval(interval);
  spin(11);
}, 10);
