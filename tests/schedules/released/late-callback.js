const start = Date.now();
setTimeout(() => {
  if (Date.now() - start < 105) return;
  console.log('late');
  process.exitCode = 3;
}, 10);
