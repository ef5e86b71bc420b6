const vm = require('node:vm');

function show(title, sandbox, steps) {
  const context = vm.createContext(sandbox);
  const run = (text) => {
    try {
      return vm.runInContext(text, context);
    } catch (error) {
      return error.name;
    }
  };
  console.log(title, JSON.stringify(steps(run, context)));
}

show('from the host', {}, (run, box) => {
  const read = run('() => [typeof Map, typeof added]');
  for (let i = 0; i < 20000; i++) read();
  Object.assign(box, { Map: 1, added: 'x' });
  const replaced = read();
  delete box.Map;
  delete box.added;
  return [replaced, read()];
});
show('hot variables', {}, (run, box) => {
  const add = run('var n = 0; function one() { return 1 } () => n += one()');
  for (let i = 0; i < 50000; i++) add();
  const before = box.n;
  Object.assign(box, { n: 1, one: () => 2 });
  return [before, add(), box.n];
});
show('declarations', { kept: 1 }, (run, box) => [
  run('var kept, unset, [a, { b }] = [1, { b: 2 }], \\u0063 = 3; let own = 1; kept'),
  run('{ function inBlock() {} async function notHoisted() {} } for (var i of [1]);'),
  run('"use strict"; { function strictBlock() {} } "strictBlock" in this'),
  run('let taken = 1; { function taken() {} } taken'),
  run('function Set() { return 5 } (0, eval)("var viaEval = 6; function alsoViaEval() {}")'),
  Object.keys(box).sort(),
  run('["unset" in this, "notHoisted" in this, delete unset, delete viaEval]'),
  run('let a'),
  box.Set(),
]);
show('properties', { [Symbol.for('s')]: 1, 0: 'zero' }, (run, box) => [
  run('this[1] = this[0]; this[Symbol.for("s")]'),
  run('void Object.defineProperty(this, "fixed", { value: 2 })'),
  run('"use strict"; fixed = 3'),
  run('"use strict"; undeclared = 3'),
  run('NaN = 1; String(NaN)'),
  run('[delete fixed, delete this[0], Object.keys(this)]'),
  run('const heir = Object.create(this); heir.mine = 1; [heir[1], typeof mine]'),
  Object.getOwnPropertyDescriptors(box),
]);
show('identity', {}, (run, box) => {
  box.self = box;
  Object.defineProperty(box, 'receiver', {
    get() {
      return this === box;
    },
  });
  return run(
    '[self === this, globalThis === this, (function () { return this })() === this, receiver]',
  );
});
show('inherited', Object.create({ Array: 'outer' }), (run) => run('Array'));
show('frozen', Object.freeze({ a: 1 }), (run) => run('a = 2; var b = 3; c = 4; [a, b, c]'));
show(
  'throwing',
  {
    set bad(_) {
      throw new URIError();
    },
  },
  (run) => [run('bad = 1')],
);
show('proxy', new Proxy({}, { get: (_, key) => `${String(key)}!` }), (run) => run('anything'));

for (const sandbox of [{}, vm.constants.DONT_CONTEXTIFY]) {
  show('prototype', sandbox, (run) => [
    run('globalThis.Base = class { get who() { return this === globalThis } }; 0'),
    run('Object.setPrototypeOf(Base.prototype, new Proxy({ named: 1 }, {})); 0'),
    run('Object.setPrototypeOf(this, Base.prototype) instanceof Base'),
    run('[named, this.who, typeof absent, Object.getPrototypeOf(this) === Base.prototype]'),
    run('absent'),
    run('var declared = 1; assigned = 2; [this.declared, Object.hasOwn(this, "assigned")]'),
    run('Object.setPrototypeOf(this, null); more = 3; [typeof named, more]'),
  ]);
}
