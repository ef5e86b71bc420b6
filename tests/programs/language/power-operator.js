const exponents = Array.from({ length: 309 }, (_, n) => n);
console.log(
  exponents.every((n) => 10 ** n === Math.pow(10, n)),
  10 ** 308,
  1.1 ** 30,
);
console.log(2n ** 64n, 2 ** (3 ** 2), '2' ** '3', (-8) ** (1 / 3), eval('10 ** 33'));
console.log(String((a) => a ** 3));
for (const text of ['-2 ** 3', '!1 ** 3', 'typeof 1 ** 3']) {
  try {
    console.log(eval(text));
  } catch (error) {
    console.log(text, error.name);
  }
}
