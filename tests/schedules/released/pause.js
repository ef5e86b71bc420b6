const timer = setTimeout(() => {
  console.log('longer first');
  process.exitCode = 3;
}, 3);
setTimeout(() => clearTimeout(timer), 2);
