for (const count of [2, 3, 7]) {
  const lengths = Array.from({ length: 12 }, (_, i) =>
    Math.hypot(...Array.from({ length: count }, (_, j) => (i + 1) / (j + 0.7) - j)),
  );
  console.log(lengths.join(' '));
}

const odd = [NaN, -Infinity, -0, 0, 3, -4, 1e308, 5e-324, '12', undefined];
for (const x of odd) console.log(Math.hypot(x), ...odd.map((y) => Math.hypot(x, y)));
console.log(Math.hypot(), Math.hypot.length, `${Math.hypot}`);
