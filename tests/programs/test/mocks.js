const { mock } = require('node:test');

const counter = { step: 1, add: (a, b) => a + b };
const add = mock.method(counter, 'add', () => 0, { times: 1 });
console.log(counter.add(1, 2), counter.add(1, 2), add.mock.calls[0].arguments);
const spy = mock.fn(() => 'usual');
spy.mock.mockImplementationOnce(() => 'once', 1);
console.log(spy(), spy(), spy(), spy.mock.callCount());
const step = mock.property(counter, 'step', 5);
console.log(counter.step, step.mock.accessCount());
mock.reset();
console.log(counter.step);
