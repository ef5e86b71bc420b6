function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

console.log(
  process.getuid() === process.geteuid(),
  process.getgroups().includes(process.getegid()),
);
attempt(() => process.setuid(process.getuid()));
attempt(() => process.setuid('no-such-user'));
attempt(() => process.setegid('no-such-group'));
attempt(() => process.setuid(-1));
attempt(() => process.setgroups([{}]));
attempt(() => process.initgroups('someone'));
