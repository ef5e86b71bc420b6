// Only a lead surrogate and a trail make a pair, though U+F800 to U+FFFF differ from them by one bit.
const hex = (text) => text.replace(/[^ -~]/g, (unit) => `<${unit.charCodeAt(0).toString(16)}>`);

const pairs = [];
for (let first = 0; first < 0x10000; first += 0x400) {
  for (let second = 0; second < 0x10000; second += 0x400) {
    const text = String.fromCharCode(first, second);
    if (/^.$/su.test(text)) pairs.push(hex(text));
  }
}
console.log(pairs);

const texts = [
  '\ufb17\uff21',
  '\uf800\ufc00\ufbff\uffff',
  'a\uf900\uff0cb',
  '\ufb56\ufe8e\ufb56\ufe8e ',
  '\ud800\uff21\ufb17\udc00',
  '\ufb17\u{1f600}\uff21\uff21',
];
const patterns = [
  /./gu,
  /[^a]/gv,
  /\p{L}+/gu,
  /\uff21|\uff0c|\udc00/gu,
  /\ufb17\uff21/giu,
  /[\uf800-\ufbff]/gu,
  /^.*(.)$/gu,
  /.+?[\ufc00-\uffff]/gu,
  /(?:\W|b){2}/gu,
  /(..)\1/gu,
  /(?<=\ufb17)./gu,
  /./guy,
];
for (const pattern of patterns) {
  const results = texts.map((text) => `${text.search(pattern)} ${text.replace(pattern, '[$&]')}`);
  console.log(String(pattern), hex(results.join(' | ')));
}

// These characters are the bytes of the instruction that holds the mask.
const lookalike = '\u4100\ue681\udc00\udc00\u8545\u00f6';
for (const flags of ['', 'u']) console.log(new RegExp(lookalike, flags).test(lookalike));

// It holds once the caller is optimized, and in another thread.
let count = 0;
for (let round = 0; round < 100_000; round++) count += /^..$/u.test(texts[round % 2]);
console.log(count);

const { Worker } = require('node:worker_threads');

new Worker(String.raw`console.log('\ufb17\uff21'.search(/\uff21/u))`, { eval: true });
