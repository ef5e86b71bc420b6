const { Worker } = require('worker_threads');
const { once } = require('events');
const fs = require('fs');

const folder = fs.mkdtempSync(`${require('os').tmpdir()}/options-`);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
process.chdir(folder);
fs.writeFileSync('package.json', '{"imports":{"#m":{"dev":"./d.js","default":"./p.js"}}}');
fs.writeFileSync('d.js', 'module.exports = "dev"');
fs.writeFileSync('p.js', 'module.exports = "prod"');
fs.writeFileSync('pre.mjs', 'globalThis.pre = 1');
fs.writeFileSync(
  'w.js',
  `const { parentPort, workerData, Worker } = require('worker_threads');
  Promise.resolve(eval(workerData)).then((value) => parentPort.postMessage(value));`,
);

async function ask(workerData, options) {
  try {
    const worker = new Worker('./w.js', { workerData, ...options });
    const [[value]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
    return value;
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
}

const FACTS = '[require("#m"), globalThis.pre, require("http").maxHeaderSize, process.execArgv]';
const nested = (options) => `new Promise((resolve) =>
  new Worker('./w.js', { workerData: '${FACTS}', ...${options} }).on('message', resolve))`;

(async () => {
  for (const options of [
    { execArgv: ['--conditions=dev'] },
    { execArgv: ['-C', 'dev', '--import', './pre.mjs', '--max-http-header-size', '999'] },
    { execArgv: ['--unknown=1', '--expose-gc'] },
    { execArgv: ['--require'] },
    { env: { NODE_OPTIONS: '-C dev --max-old-space-size=100' } },
    { env: { NODE_OPTIONS: '--max-http-header-size=5' }, execArgv: ['--max-http-header-size=6'] },
    { env: { NODE_OPTIONS: '--unknown' } },
  ]) {
    console.log(JSON.stringify(await ask(FACTS, options)));
  }
  for (const options of ['{}', '{ env: {} }', '{ execArgv: [] }']) {
    console.log(options, await ask(nested(options), { execArgv: ['--conditions=dev'] }));
  }
  for (const trackUnmanagedFds of [true, false]) {
    const opens = `require('fs').promises.open('d.js').then((handle) =>
      [require('fs').openSync('d.js'), (globalThis.held = handle).fd])`;
    const descriptors = await ask(opens, { trackUnmanagedFds });
    console.log(
      trackUnmanagedFds,
      descriptors.map((fd) => fs.existsSync(`/proc/self/fd/${fd}`)),
    );
  }
})();
