// Each pattern repeats a group more than a million times.
const html = `<body>${'hello you\n'.repeat(110_000)}</body>`;
console.log(/<body>((.|\n)*)<\/body>/.exec(html)[1].length);
console.log(/^"(?:[^"\\]|\\.)*"$/.test(`"${'a'.repeat(2_000_000)}"`));
console.log(/^"(?:[^"\\]|\\.)*"$/.test(`"${'a'.repeat(1_100_000)}`));

// Every method, on both widths of text.
for (const filler of ['x', '\u3042']) {
  const text = `${filler}${'ab'.repeat(750_000)}c-bac`;
  console.log(/(a|b)+c/.test(text), /^.(a|b)+d/.test(text), text.search(/(a|b)+c/));
  console.log(
    text.match(/(a|b)+c/g).map((match) => match.length),
    text.split(/(a|b)+c/),
  );
  console.log([...text.matchAll(/(?<last>a|b)+c/dg)].map((match) => match.indices.groups.last));
  console.log(text.replace(/(a|b)+c/, '[$1]'), RegExp.$1);
  console.log(text.replaceAll(/(a|b)+c/g, (all, last) => last + all.length));
}
