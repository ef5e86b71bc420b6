import('fs/promises').then(async (fs) => {
  await fs.stat(__filename);
  const timer = setTimeout(() => {
    console.log('timed out');
    process.exitCode = 3;
  }, 25);
  await fs.readFile(__filename);
  clearTimeout(timer);
});
