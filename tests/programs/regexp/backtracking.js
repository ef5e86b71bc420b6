// A short input. The first alternative fails only after more than a hundred million rounds.
console.log(/^(?:(?:a|a)*b|a*c)/.test(`${'a'.repeat(26)}c`));
