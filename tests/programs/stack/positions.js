const early = new Error('on the first line');
const show = ({ stack }, count) =>
  console.log(
    stack
      .replaceAll(`${__dirname}/`, '')
      .split('\n', count + 1)
      .join('\n'),
  );
show(early, 1);

function inner() {
  return new TypeError('nested');
}
const outer = () => inner();
show(outer(), 3);
show(RangeError('with no new'), 1);

class Base extends Error {
  constructor(message) {
    super(message);
    this.name = 'Base';
  }
}
class Derived extends Base {}
show(new Derived('constructors are left out'), 1);

function capture(target) {
  Error.captureStackTrace(target, capture);
  return target;
}
show(capture({ name: 'Plain', message: 'object' }), 1);
show(capture(new Error('again')), 1);
