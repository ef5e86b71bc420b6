const { Console } = require('console');
const { Writable } = require('stream');

const sink = (name) =>
  new Writable({
    write(chunk, _encoding, done) {
      console.log(
        name,
        JSON.stringify(`${chunk}`.replace(/[\d.]+m?s/, 'TIME').replace(/\n +at .*/s, ' FRAMES')),
      );
      done();
    },
  });
const own = new Console({
  stdout: sink('out'),
  stderr: sink('err'),
  colorMode: true,
  groupIndentation: 1,
});
const { log } = own;
log(1);
own.group();
own.assert(false, '%s!', 'no');
own.assert(false, 2);
own.trace('here');
own.time('job');
own.timeLog('job', 'half');
own.timeEnd('job');

class Loud extends Console {
  log(text) {
    super.log(`${text}!`);
  }
}
new Loud(sink('loud')).count('calls');
console.log(console instanceof Console, Console(sink('')) instanceof Console, log.name);

const failing = new Writable({ write: (_chunk, _encoding, done) => done(new Error('full')) });
new Console(failing).log('is not thrown');
try {
  new Console({});
} catch (error) {
  console.log(error.code);
}
