'use strict';
// Usage: spellings.js [COUNT] [SEED]. Prints each spelling and its time in several zones.

const spellings = require('./fixtures/generator.js');

const ZONES = ['UTC', 'America/New_York', 'Asia/Kolkata', 'Australia/Lord_Howe'];

const [count = 2000, seed = 1] = process.argv.slice(2).map(Number);
const texts = spellings(count, seed);
const columns = ZONES.map((zone) => {
  process.env.TZ = zone;
  return texts.map((text) => Date.parse(text));
});
const ascii = (text) =>
  JSON.stringify(text).replace(
    /[^ -~]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
const lines = texts.map((text, i) => {
  const [utc, ...others] = columns.map((times) => times[i]);
  const shifts = others.every((time) => Object.is(time, utc))
    ? []
    : others.map((time) => (time - utc) / 1000);
  return [ascii(text), utc, ...shifts].join(' ');
});
console.log(lines.join('\n'));
