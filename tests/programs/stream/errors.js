const { PassThrough, Readable, Writable, pipeline } = require('stream');

for (const act of [
  () => new Writable().write(null),
  () => new Writable().write(1),
  () => new Writable().write('a'),
  () => new Writable().write('a', 'klingon'),
  () => new Readable({ defaultEncoding: 'klingon' }),
  () => new Readable({ highWaterMark: -1 }),
  () => pipeline(new PassThrough(), new PassThrough().destroy(), () => {}),
]) {
  try {
    act();
  } catch (error) {
    console.log(String(error));
  }
}

const refusing = new PassThrough().on('error', (error) => console.log('piped', error.code));
Readable.from([{}]).pipe(refusing);
