const assert = require('assert');

const listOf = (word) => ['start', ...Array.from({ length: 3000 }, (_, i) => word + i), 'end'];
try {
  assert.deepStrictEqual(listOf('a'), listOf('b'));
} catch ({ message }) {
  const lines = message.split('\n');
  for (const start of ["+   'a", "-   'b", "    '"]) {
    console.log(lines.filter((line) => line.startsWith(start)).length);
  }
}
