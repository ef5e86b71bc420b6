// Even an endless chain of the most urgent tasks lets a frame through.
let hasRendered = false;
function hog() {
  if (hasRendered) return console.log('rendered');
  for (const end = performance.now() + 5; performance.now() < end; );
  scheduler.postTask(hog, { priority: 'user-blocking' });
}
setTimeout(() => {
  requestAnimationFrame(() => (hasRendered = true));
  hog();
}, 50);
