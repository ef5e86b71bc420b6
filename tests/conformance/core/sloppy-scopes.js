/* eslint-disable no-with, no-undef, no-unused-vars */
// Scopes of sloppy mode, which text that is put around a function's body could change.
function replacedFromBlock() {
  function which() { return 'outer'; }
  { function which() { return 'inner'; } }
  return which();
}
function declaredByEval() {
  function name() {}
  eval('var name = 1');
  return name;
}
console.log(replacedFromBlock(), declaredByEval());

const asked = new Set();
const everything = new Proxy({}, {
  has: (_, name) => asked.add(name) && name !== 'console',
  get: (_, name) => (typeof name === 'string' ? `<${name}>` : undefined),
});
async function render() {
  with (everything) {
    console.log(title, [1].map(function () { return item; }), await footer);
    while (!body);
  }
}
with (everything) console.log(top);
render().then(() => console.log([...asked].join()));
