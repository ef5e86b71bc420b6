// The column of a property's load or store.
const vm = require('node:vm');

const context = vm.createContext({ u: undefined, f() {}, o: { a: {}, f: () => ({}), l: [] } });
for (const text of [
  'null.x',
  'u.length',
  'u.x()',
  'o.b . c',
  'o.l[0].x',
  'o[f()].x',
  '(u || u).x',
  'typeof (u).x',
  'new Object().a.b',
  'u ? u : u.x',
  'o ? u.x : u',
  '[...u.x]',
  'u.x == 1',
  'o.b\n  .c',
  'u[0]',
  'f().x',
  'f(o.l[0], f()).x',
  'o.f().a.b()',
  'o.f()[0].x',
  'o?.a.b.c',
  'o?.l[0].x',
  'o.f(1,\n  2)\n  .a\n  .b',
  'u.x = 1',
  'u[0] = 1',
  'f().x = 1',
  'o.b.c.d = 1',
]) {
  try {
    vm.runInContext(`f(1, ${text})`, context, { filename: 'text', displayErrors: false });
  } catch ({ stack }) {
    console.log(JSON.stringify(text), /text:\d+:\d+/.exec(stack)[0]);
  }
}
