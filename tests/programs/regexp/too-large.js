// What is too much to keep track of throws, and is never taken for "no match".
const pattern = new RegExp(`^(?:${'('.repeat(20)}a|b${')'.repeat(20)})*$`);
try {
  console.log(pattern.test('a'.repeat(3_000_000)));
} catch (error) {
  console.log(error.name);
}
console.log(pattern.test('ab'));
