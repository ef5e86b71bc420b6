// Enough dates, kept and dropped, to outlast several collections and reach the optimizing compiler.
process.env.TZ = 'UTC';
const kept = [];
for (let i = 0; i < 100_000; i++) {
  const date = new Date(i * 86_400_000);
  if (i % 3 === 0) date.getUTCHours();
  date.getHours();
  if (i % 50 === 0) kept.push(date, new Date(date));
}

for (const zone of ['Etc/GMT-9', 'JST-9', 'EST5', 'UTC', 'Etc/GMT+3']) {
  process.env.TZ = zone;
  const seen = new Set(kept.map((date) => `${date.getHours()} ${date.getTimezoneOffset()}`));
  console.log(zone, seen, kept[0].toString());
}
process.env.TZ = 'Asia/Tokyo';
kept[0].setMinutes(30);
console.log(kept[0], kept[0].toString(), kept[1].toString());
