const querystring = require('querystring');

console.log(querystring.parse('a=1&a=2&a&&b=c+d=%41&%zz=%E9&__proto__=x'));
console.log(querystring.parse('a::1;;b::2;;c::3', ';;', '::', { maxKeys: 2 }));
console.log(querystring.parse('a=b+c', null, null, { decodeURIComponent: (text) => `<${text}>` }));
console.log(
  Object.keys(querystring.parse(Array.from({ length: 1500 }, (_, i) => i).join('&'))).length,
);
console.log(querystring.stringify({ 'a b': [1, 2n, true], none: [], c: NaN, d: {}, e: '\u00e9&' }));
console.log(
  querystring.stringify({ a: 'b', c: 'd' }, ';', ':', {
    encodeURIComponent: (text) => text.toUpperCase(),
  }),
);
try {
  querystring.escape('\ud800');
} catch (error) {
  console.log(error.name, error.code);
}
