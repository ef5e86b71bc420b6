function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const script = __filename;
process.chdir('/');
console.log(process.cwd(), process.argv[1] === script);
attempt(() => process.chdir('/no/such/folder'));
attempt(() => process.chdir(1));

process.umask('027');
console.log(process.umask(0o1077), process.umask(), process.umask());
for (const mask of ['9', {}, -1]) attempt(() => process.umask(mask));
