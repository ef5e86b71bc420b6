const punycode = require('node:punycode');

console.log(punycode.toASCII('ma\u00f1ana.example'), punycode.decode('maana-pta'));
console.log(require('node:sys') === require('node:util'));
