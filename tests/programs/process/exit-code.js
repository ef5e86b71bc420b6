function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

for (const code of ['2', 2 ** 32 + 3, 'two', '', 1.5, {}, null]) {
  attempt(() => {
    process.exitCode = code;
    return process.exitCode;
  });
}
attempt(() => process.exit('soon'));
process.on('exit', (code) => console.log('exit', code, process._exiting));
process.exitCode = 4;
process.exit();
