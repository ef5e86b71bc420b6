const domain = require('domain');
const EventEmitter = require('events');

const named = (name) => Object.assign(domain.create(), { name });
const [outer, deaf, inner] = ['outer', 'deaf', 'inner'].map(named);
const show = (...words) => console.log(...words, `in ${process.domain?.name}`);
outer.on('error', (error) => show('outer hears', error.message, Object.keys(error)));
process.on('uncaughtException', (error) => show('process hears', error.message));

const implicit = outer.run(() => new EventEmitter());
implicit.on('event', () => show('event'));
implicit.emit('event');
implicit.emit('error', new Error('emitted'));
const added = new EventEmitter();
inner.add(added);
outer.add(added);
console.log(inner.members.length, outer.members.length, Object.keys(added).includes('domain'));
outer.intercept(show)(null, 'intercepted');
outer.intercept(show)(new Error('given'));

const throwIn = (domains, message) =>
  domains.reduceRight(
    (callback, each) => each.bind(callback),
    () => {
      throw new Error(message);
    },
  );
inner.on('error', (error) => {
  show('inner hears', error.message);
  throw new Error('second');
});
setImmediate(throwIn([outer, deaf, inner], 'first'));
setImmediate(throwIn([deaf], 'unheard'));
setImmediate(show, 'last');
