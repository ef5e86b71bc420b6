const { Writable } = require('stream');

let ticks = 0;
const count = () => ++ticks < 10 && process.nextTick(count);
process.nextTick(count);

for (const [name, defer] of Object.entries({ sync: (done) => done(), later: process.nextTick })) {
  const log = (...what) => console.log(ticks, name, ...what);
  const stream = new Writable({ highWaterMark: 1, write: (chunk, _, done) => defer(done) });
  for (const event of ['drain', 'finish', 'close']) stream.on(event, () => log(event));
  log(stream.write('unheard'));
  log(stream.write('heard', (error) => log('written', error)));
  stream.end((error) => log('ended', error));
}
