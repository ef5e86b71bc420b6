setTimeout(() => {
  const timer = setTimeout(() => {
    console.log('timer first');
    process.exitCode = 3;
  }, 5);
  setImmediate(() => setImmediate(() => clearTimeout(timer)));
}, 10);
