const { Worker, isMainThread } = require('node:worker_threads');
const { spawnSync } = require('node:child_process');

const fileOf = (name) => `${process.env.ADDONS}/${name}.node`;
console.log(require(fileOf('announced')));

if (isMainThread) {
  console.log(process.versions.napi);
  const loading = { exports: { kept: true } };
  process.dlopen(loading, fileOf('host'));
  console.log(loading.exports.kept, loading.exports.work === require(fileOf('host')).work);
  for (const args of [[], [{ exports: {} }, fileOf('absent')], [{ exports: {} }, __filename]]) {
    try {
      process.dlopen(...args);
    } catch (error) {
      console.log(error.name, error.code);
    }
  }
  const source = `try { require(process.argv[1]) } catch (error) { console.log(error.code) }`;
  const child = spawnSync(process.execPath, ['--no-addons', '-e', source, fileOf('host')]);
  console.log(`${child.stdout}`.trim());
  import(fileOf('announced')).then((imported) => {
    console.log({ ...imported });
    new Worker(__filename);
  });
}
