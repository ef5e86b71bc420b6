import pLimit from 'p-limit';

const limit = pLimit(2);
let mostActive = 0;

async function square(number) {
  mostActive = Math.max(mostActive, limit.activeCount);
  await new Promise(setImmediate);
  if (number === 3) throw new Error('three');
  return number * number;
}

const results = await Promise.allSettled([1, 2, 3, 4, 5].map((number) => limit(square, number)));
console.log(results.map(({ value, reason }) => value ?? reason.message).join(), mostActive);
