// Utf8Stream gathers writes, drops what is over its limit, and follows a rotated file.
const fs = require('node:fs');
const { once } = require('node:events');

const folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/utf8-`);
const show = (file) => console.log(JSON.stringify(fs.readFileSync(file, 'utf8')));

async function run(sync) {
  const dest = `${folder}/${sync}/log`;
  const log = new fs.Utf8Stream({ dest, sync, mkdir: true, minLength: 8, maxLength: 20 });
  log.on('drop', (text) => console.log('dropped', text.length));
  await once(log, 'ready');
  log.write('é\n');
  log.write('x'.repeat(30));
  show(dest);
  await new Promise((resolve) => log.flush(resolve));
  fs.renameSync(dest, `${dest}.1`);
  log.reopen();
  await once(log, 'ready');
  log.write('new\n');
  log.end();
  await once(log, 'close');
  show(`${dest}.1`);
  show(dest);
  try {
    log.write('late');
  } catch (error) {
    console.log(error.code);
  }
}

run(false)
  .then(() => run(true))
  .finally(() => fs.rmSync(folder, { recursive: true }));
