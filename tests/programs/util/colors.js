const { inspect, stripVTControlCharacters, styleText } = require('util');

const show = (text) => console.log(JSON.stringify(text));
show(
  inspect([1, 'a', null, undefined, new Date(0), Object(true), { 'a-b': show }], { colors: true }),
);
for (const pattern of [/a(b|c)+[^x-z\d]\.\b$/gi, /^(?<n>a{1,2}?)(?:b*)(?<!d)\k<n>\1\p{L}./u]) {
  show(inspect(pattern, { colors: true }));
}
const always = { validateStream: false };
show(styleText(['bold', 'red'], `a${styleText('blue', 'b', always)}c`, always));
show(styleText('dim', `a${styleText('bold', 'b', always)}c`, always));
show(styleText('#f80', 'a', always) + styleText('none', 'b', always) + styleText('red', 'piped'));
show(stripVTControlCharacters('\x1b[1;31ma\x1b[0m\x1b]8;;file:///x\x07b\x1b]8;;\x1b\\\x1b[2Kc'));
