// Parts of patterns that the engine, left to itself, matches wrongly or crashes on.
const KELVIN = '\u212a';
const LONG_S = '\u017f';

const cases = [
  ['\\p{Lu}+', 'iu iv u', 'aéЖ\u{10428}1'],
  ['\\P{Lu}', 'iu iv', 'Aa1'],
  ['[^\\p{Lu}]', 'iu iv', 'aA1'],
  ['[^\\P{Lu}]', 'iu iv', '1aA'],
  ['[\\p{Ll}\\d-]+', 'iu', '.É1-'],
  ['[\\p{Lu}-z]', 'iu', ''],
  ['\\p{lu}', 'iu', ''],
  ['\\p{Lu}', 'i', 'aP{lU}'],
  ['(?i:\\p{Lu})\\p{Lu}', 'u', 'aabB'],
  ['(?-i:\\p{Lu})\\p{Lu}', 'iu', 'aaBb'],
  ['[\\p{Lu}--[a-c]]', 'iv', 'aBd'],
  ['[\\p{L}--\\P{Script=Greek}]', 'v iv', '1aλ'],
  ['[[^a]b]', 'v iv', 'aA\u{10400}'],
  ['[\\P{Lt}İ]', 'iv', '\u{10400}'],
  ['(?<=[\u{10400}a])$', 'u', '\u{10400}'],
  ['[\\w&&\\D]', 'v', '-1a'],
  ['[\\q{}a]', 'v', 'a'],
  ['x[\\q{|ab}c]{2}', 'v', 'xcab'],
  ['[\\q{|a}]a$', 'v', 'a'],
  ['(?<=([\\q{}a]))b', 'v', 'ab'],
  ['[[\\q{}a]--\\q{}]', 'v', 'ba'],
  ['[\\q{ab|cd}--\\q{AB}]', 'iv', 'abCD'],
  [`(?<=x)${KELVIN}`, 'i iu', `xkx${KELVIN}`],
  ['(?<=x)\\u212b+', 'i iu', 'xåx\u212b'],
  ['(?<=x)[İı]|(?<=x)İ|(?<=x)ı', 'i iu', 'xixIxı'],
  ['[a-z]+', 'i iu iv', `${KELVIN}${LONG_S}a`],
  ['[^A-Z]', 'i iu iv', `${KELVIN}${LONG_S}1`],
  ['[+-\\x7a]+', 'iu', `${KELVIN}${LONG_S}`],
  ['(.)\\1', 'i iu', `${KELVIN}k${LONG_S}s`],
  ['(.)\\1?', 'iu', 'a\u{10400}'],
  ['(?<=\\P{ASCII})$', 'u iu', '\u{10400}'],
  ['(?<=[\\Wa])$', 'u', '\u{10400}'],
  ['(é)(?i:\\1)', ' u', 'あéÉ'],
  ['(?<é>é)(?i:\\k<é>+)', ' u', 'あéÉé'],
  ['(é)(?-i:\\1)', 'i', 'あéÉÉÉ'],
  ['(?:a)\\1+', ' i u v', 'a\x01\x01'],
  ['\\2(?:a)(b)\\1', ' u', '\x02abb'],
  ['\\1(?:a)(b)[(]\\(\\2', '', 'ab((\x02'],
  ['(?:)'.repeat(12) + '\\8\\11\\129', '', '8\t\n9'],
  ['\\p{Lu}+', 'u iu iv', '\u1c8a\u0264\u{10d70}\u{16ebb}'],
  ['\\P{Ll}', 'iu iv', '\ua7cb1'],
  ['[\\d[a--b]]+', 'v iv', 'bA1a'],
  ['[[x][\\w&&a]]+', 'v', 'bxa'],
  ['[\\d[a-c--b]]', 'v iv', ''],
  ['[\\q{ab}\\-]+', 'v', 'a-ab'],
  ['[^\\q{ab}&&a]', 'v', 'ab'],
  ['[^b[\\q{ab|c}&&\\w]]', 'v', 'bcab'],
  ['[^\\q{}--\\q{}]', 'v', ''],
  ['[^\\q{ab}&&\\q{}]', 'v', ''],
  ['[a[^\\p{RGI_Emoji_Flag_Sequence}&&\\q{}]]', 'v', ''],
];
for (const [source, allFlags, text] of cases) {
  for (const flags of allFlags.split(' ')) {
    try {
      const pattern = new RegExp(source, flags);
      const match = pattern.exec(text);
      console.log(String(pattern), JSON.stringify(match), match?.index, pattern.test(text));
    } catch (error) {
      console.log(source, flags, error.name);
    }
  }
}

// The second matcher agrees.
const long = `${'~'.repeat(2_000_000)}aé${KELVIN}`;
console.log(/^(?:~|!)*([\q{}a])(\p{Lu})([a-z])/iv.exec(long).slice(1));
