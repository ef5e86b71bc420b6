const immediate = setImmediate(() => {
  console.log('immediate first');
  process.exitCode = 3;
});
setTimeout(() => clearImmediate(immediate));
