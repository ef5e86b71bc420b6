// The start of each pattern outgrows the engine, so the second matcher decides the rest.
const WASTE = '(?:~|!)*';
const TILDES = '~'.repeat(2_000_000);

const cases = [
  [/(?:(a)|(b))+/, 'ab'],
  [/(z)((a+)?(b+)?(c))*/, 'zaacbbbcac'],
  [/(a*)*b/, 'b'],
  [/(a*?)+?(a{2,3})$/, 'aaaaa'],
  [/(?:a|()){3}b/, 'ab'],
  [/(a)(?:(b)|c)\2$/, 'ac'],
  [/(?=(a+))a*b\1/, 'aaabaaa'],
  [/(?!(a)b)(\w)/, 'ac'],
  [/\d+(?<=(\d+)(\d+))$/, '1053'],
  [/.+(?<=\1(ab))(?<!c.)/, 'ababcb'],
  [/(?<word>é+)-\k<word>/i, 'éÉ-Éé'],
  [/(?:(?<n>a)|(?<m>c)|(?<\u006e>b))+\k<n>/, 'abb'],
  [/k\w\B/iu, '\u212a\u017fs'],
  [/(k)?.(\u212a)?/i, '\u212ak'],
  [/(.+)(.)\u{1f600}\ud83d\ude00/u, '😀😁😂😀😀'],
  [/(.)(\ud83d)?/, '😀'],
  [/([\q{abc|ab}x]+)c[\p{L}--[a-z]]/v, 'xabcÉ'],
  [/(\p{RGI_Emoji})(.)/v, '👍🏽'],
  [/a$\n^(.*)/m, 'a\nb\nc'],
  [/(?i:a(?-i:b))(?s:.)/, 'Ab\n'],
  [/\101\8\cJ\c\x{1,a}[\])]/, 'A8\n\\cx{1,a})'],
  [/(a)+b/y, 'aac'],
];
for (const [{ source, flags }, text] of cases) {
  const match = new RegExp(`^${WASTE}${source}`, `d${flags}`).exec(TILDES + text);
  const groups = match?.groups && Object.entries(match.groups).sort();
  console.log(source, JSON.stringify([match?.indices, groups]));
}

const sticky = new RegExp(`${WASTE}a`, 'y');
sticky.lastIndex = 1;
console.log(sticky.test(`-${TILDES}ab`), sticky.lastIndex, sticky.test(`-${TILDES}ab`));
