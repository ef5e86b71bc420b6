const { MIMEType } = require('util');

for (const text of [
  ' Text/HTML ; Charset="a\\"b" x;charset=2;e=;f="";g',
  'a/b;c=d e ',
  'a',
  'a b/c',
  'a/',
]) {
  try {
    const type = new MIMEType(text);
    console.log(type.essence, [...type.params], JSON.stringify(type));
  } catch (error) {
    console.log(error.code, error.message, MIMEType.parse(text));
  }
}
