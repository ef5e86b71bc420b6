setTimeout(() => {
  process.nextTick(() => {
    clearTimeout(cancelled);
    setTimeout(() => console.log('new timer in the freed slot'), 20);
  });
});
const cancelled = setTimeout(() => console.log('cancelled'));
setTimeout(() => console.log('third'));
for (const end = Date.now() + 3; Date.now() < end;);
