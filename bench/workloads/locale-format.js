// A table of numbers and dates, formatted for people.
let length = 0;
for (let i = 0; i < 20_000; i++) {
  length +=
    (i * 1234.5).toLocaleString('en-US').length +
    new Date(i * 864e5).toLocaleDateString('en-US').length;
}
if (length > 0) console.log('ok');
