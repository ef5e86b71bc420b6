// JSON's errors say where the fault is.
for (const t of [
  '',
  ' ',
  '{',
  '{a',
  '{"a"',
  '{"a" 1',
  '{"a":',
  '{"a":1',
  '{"a":1,',
  '{"a":1,}',
  '{"a":1 2',
  '[',
  '[1',
  '[1,',
  '[1,]',
  '[1 2]',
  '"a',
  '"\n"',
  '"\\x"',
  '"\\u12g"',
  '"\\u12',
  '"\\',
  '-',
  '-a',
  '01',
  '1.',
  '1.a',
  '1e',
  '1e+x',
  'tru',
  'trux',
  'nul1',
  't"',
  '1 2',
  '{}x',
  '<html>',
  'NaN',
  'Infinity',
  '[object Object]',
  'undefined',
  "{'a':1}",
  '\r\n\r[\n 1 2',
  'x123456789012345678901234567890',
  '[1,2,3,4,5,6,7,8,9,x,1,2,3,4,5,6,7,8,9]',
  '[1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,x]',
  'x1234567890123456789',
  'x12345678901234567890',
  '[1,2,3,4,x,1,2,3,4,5,6,7,8,9]',
  '[1,2,3,4, x,1,2,3,4,5,6,7,8,9]',
  '[1,2,3,4,5,6,7,8,x123456789',
  '[1,2,3,4,5,6,7,8,x1234567890',
  '{"a":1,"b" 1}',
  '{"a":1,"b"',
  '?{}',
  '"\\é"',
  '"\\あ"',
  '-01',
  '{"a":1,"b"x',
])
  try {
    JSON.parse(t);
  } catch (e) {
    console.log(JSON.stringify(t), e.message);
  }

function ring(length) {
  const start = {};
  let last = start;
  for (let i = 1; i < length; i++) last = last[`step${i}`] = i === 2 ? new (class Link {})() : {};
  last.back = start;
  return start;
}
const list = [1];
list.push(list);
const nameless = Object.create(null);
nameless[''] = nameless;
const shared = {};
for (const value of [1, 2, 4, 5, 9].map(ring).concat([list, nameless, [shared, shared, ring(2)]])) {
  try {
    JSON.stringify(value);
  } catch (error) {
    console.log(error.message);
  }
}

const own = new SyntaxError('JSON Parse error: mine');
try {
  JSON.parse('1', () => {
    throw own;
  });
} catch (error) {
  console.log(error === own, error.message);
}
console.log(JSON.parse.length, JSON.stringify.length, JSON.parse(Buffer.from('[1]')));
