const { serialize, deserialize } = require('v8');
function messageOf(action) {
  try {
    return `no error: ${action()}`;
  } catch (error) {
    return error.message;
  }
}
for (const value of [Symbol('s'), () => 1, new WeakMap(), new Proxy({}, {}), Promise.resolve()]) {
  console.log(messageOf(() => serialize({ value })));
}
const whole = serialize({ text: 'abc', list: ['x', 2n], map: new Map([[0.5, null]]) });
const cut = new Set();
for (let size = 2; size < whole.length; size++)
  cut.add(messageOf(() => deserialize(whole.subarray(0, size))));
console.log(cut);
console.log(messageOf(() => deserialize(Buffer.from([255, 99, 48]))));
console.log(messageOf(() => deserialize('text')));
