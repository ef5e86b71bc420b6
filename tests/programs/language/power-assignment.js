const steps = [];
const noted = (name, value) => (steps.push(name), value);

// As text, so that no formatter takes the brackets away.
const cases = [
  'let x = 10; return [x **= 308, x]',
  'let x = 1.1, y = 5; x **= y **= 2; return [x, y]',
  'let é = 10; ((é)) **= true ? 33 : 1; return é',
  'let x = 10; x **= (x = 1, 33); return x',
  'let x = 3n; x **= 50n; return x',
  'let x = "10"; x **= { valueOf: () => 33 }; return x',
  'let x = 3n; x **= 3',
  'const x = 3; x **= 3',
  'const o = { p: 10 }; noted("object", o) /* ] */ .p **= noted("exponent", 33); return o',
  'const o = [10]; noted("object", o)[0, noted("key", 0)] **= noted("exponent", 33); return o',
  'const o = { p: { q: 10 } }; ((o).p["q"]) **= 33; return o',
  'const o = [0, 10], p = [1]; o[p[0] **= 3] **= o[0] **= 0.5, o[1] = 10, o[1] **= 33; return o',
  'const p = [2], o = { get 0() { p[0] **= 3; return 10 }, set 0(v) { noted(v) } }; o[0] **= 33',
  'return new class { #p = 10; f() { return this.#p **= 33 } }().f()',
  'return { __proto__: { p: 10 }, f() { return [super.p **= 33, super[0, "p"] **= 34] } }.f()',
  'return new function () { this.p = 10 }().p **= 33',
  'const o = { p: 10 }; with (o) p **= 33; return o',
  'const o = Object.freeze({ p: 10 }); return [o.p **= 33, o]',
  '"use strict"; Object.freeze({ p: 10 }).p **= 33',
  'let o; o.p **= noted("exponent", 3)',
  'let x = 10, y = 10\nx **= 33\ny\n**= 34\nreturn [x, y]',
  'return String((o, k) => o[k] **= o.p **= k)',
  ...['-a.b', '++a.b', 'a?.b.c', '(a, b)', 'a + b', '[a]', 'new a.b', '1'].map((a) => `${a} **= 3`),
];
for (const text of cases) {
  try {
    console.log(new Function('noted', text)(noted), ...steps.splice(0));
  } catch (error) {
    console.log(error.name, ...steps.splice(0));
  }
}

const lists = [[10], [1.1]];
Promise.all(lists.map(async (list) => ((await list)[await 0] **= await 33))).then((results) =>
  console.log(results, lists),
);
