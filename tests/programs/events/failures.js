// Unhandled 'error' events, captured rejections and the leak warning.
const EventEmitter = require('node:events');

const emitter = new EventEmitter({ captureRejections: true });
emitter.on(EventEmitter.errorMonitor, (value) => console.log('monitor', String(value)));
for (const value of [new RangeError('real'), 'text', { a: 1 }, undefined]) {
  try {
    emitter.emit('error', value);
  } catch (error) {
    console.log(error.code, error.message, error.context);
  }
}

emitter.on('error', (error) => console.log('captured', error));
emitter.on('work', () => Promise.reject('rejected')).emit('work');

process.on('warning', ({ name, message, count }) => console.log(name, message, count));
const crowded = new EventEmitter().setMaxListeners(1);
for (let index = 0; index < 4; index++) crowded.prependListener('x', () => {});
