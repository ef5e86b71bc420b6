// An async function's declarations mean what they did before its body was edited.
const vm = require('node:vm');

for (const body of [
  'await 0; return f(); function f() { return 1; }',
  'var f; await 0; return f(); function f() { return 2; }',
  '"use strict"; function f() { return 0; } function f() { return 3; } return f();',
  '{ var f = () => 4; } async function f() {} return await f();',
  'function f() { return 0; } { function f() { return 5; } } return f();',
  'function given() { return 6; } return given();',
  '',
]) {
  vm.runInThisContext(`(async function (given) {${body}})`)(0).then((value) =>
    console.log(body, '->', value),
  );
}
