// Seeded random values under random options. A digest stands for each hundred.
const { inspect } = require('util');

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (...choices) => choices[below(choices.length)];
const many = (most, make) => Array.from({ length: below(most) }, make);
const word = () => pick('a', 'xy', '\u65e5', 'b c', 'q\n', 'w').repeat(1 + below(pick(2, 4, 12)));
const number = () => below(10 ** (1 + below(6)));
const leaf = () =>
  pick(word, number, () => pick(null, undefined, true, 1n, Symbol('s'), /a+/, new Date(0)))();
class Point {}

function value(depth) {
  if (depth === 0) return leaf();
  const child = () => value(below(depth));
  const fields = () => Object.fromEntries(many(5, () => [word(), child()]));
  return pick(
    fields,
    () => many(9, child),
    () => many(pick(12, 40, 130), pick(word, number, leaf)),
    () => new Map(many(4, () => [child(), child()])),
    () => new Set(many(9, child)),
    () => new Map(many(3, () => [leaf(), child()])).entries(),
    () => Int32Array.from(many(30, number)),
    () =>
      Object.assign(
        pick(new Point(), [1], Object(2), () => {}),
        fields(),
      ),
  )();
}

let digest = 0;
for (let round = 1; round <= 1500; round++) {
  const options = {
    depth: pick(2, 2, 0, 4, null),
    compact: pick(3, 3, 3, 1, true, false),
    breakLength: pick(80, 80, 30, 120, Infinity),
    colors: below(5) === 0,
    sorted: below(5) === 0,
    maxArrayLength: pick(100, 100, 7),
  };
  const text = inspect(value(5), options);
  if (process.argv[2] === 'all') console.log(JSON.stringify(options), text);
  for (let at = 0; at < text.length; at++) digest = (digest * 31 + text.charCodeAt(at)) % 1e9;
  if (round % 100 === 0) console.log(round, digest);
}
