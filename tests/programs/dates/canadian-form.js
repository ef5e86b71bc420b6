// Programs ask for en-CA to get the year first.
const date = new Date(2020, 8, 5, 13, 4);
for (const options of [
  {},
  { dateStyle: 'short' },
  { dateStyle: 'long' },
  { dateStyle: 'short', timeStyle: 'short', hourCycle: 'h23' },
  { year: 'numeric', month: '2-digit', day: '2-digit' },
  { year: '2-digit', month: 'numeric', day: 'numeric' },
  { year: 'numeric', month: '2-digit' },
  { month: '2-digit', day: '2-digit' },
  { weekday: 'short', year: 'numeric', month: 'numeric', day: 'numeric' },
])
  console.log(new Intl.DateTimeFormat('en-CA', options).format(date));
console.log(date.toLocaleDateString('en-CA'), date.toLocaleDateString('en-US'));
console.log(new Intl.DateTimeFormat('en-CA').formatToParts(date));
