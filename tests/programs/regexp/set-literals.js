// Valid literals that JavaScriptCore's parser refuses, wherever source comes from.
const vm = require('node:vm');

const literals = [
  String.raw`/[\d[a--b]]/v`,
  String.raw`/^[\d[a--b]]*/gv`,
  String.raw`/[\d[a--b]]*\/'"é😀|[\q{ab}\-]/vi`,
  String.raw`/[^[\q{ab|c}&&c]]/v`,
];
const show = (pattern) => `${pattern} ${['a1', 'b', '-'].map((text) => text.match(pattern))}`;

async function main() {
  for (const literal of literals) {
    const module = { exports: {} };
    const required = new (require('node:module'))('literal.js');
    required._compile(`module.exports = ${literal}`, 'literal.js');
    vm.compileFunction(`module.exports = ${literal}`, ['module'])(module);
    const text = encodeURIComponent(`export default ${literal}`);
    const made = [
      eval(literal),
      (0, eval)(`const RegExp = 0; ${literal}`),
      Function(`return${literal}`)(),
      Function(`pattern = ${literal}`, 'return pattern')(),
      vm.runInThisContext(literal),
      vm.runInNewContext(literal),
      module.exports,
      required.exports,
      (await import(`data:text/javascript,${text}`)).default,
    ];
    console.log(...new Set(made.map(show)));
  }

  const make = eval(`(a = ${literals[1]}) => a`);
  console.log(`${make}`, make() === make(), make().lastIndex);
  console.log(vm.runInNewContext(`${literals[0]} instanceof RegExp`));
  console.log(eval(`new ${literals[0]}.constructor('a')`));
  const { stack } = vm.runInThisContext(`${literals[1]}; new Error()`, 'place.js');
  console.log(stack.split('\n')[1]);
  for (const invalid of ['[\\d[a--b]](', '[\\d[a--]]', '[\\d[a--b]]\u2028']) {
    try {
      console.log(eval(`() => /${invalid}/v`));
    } catch (error) {
      console.log(error.name);
    }
  }
}
main();
