'use strict';
// util.inspect.colors and util.inspect.styles. Programs may change both.

/** The SGR codes that turn each on and off. @type {Record<string, number[]>} */
const colors = Object.assign(Object.create(null), {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
});

/** @param {string} names @param {number} firstCode @param {number} offCode */
function addPalette(names, firstCode, offCode) {
  names.split(' ').forEach((name, at) => (colors[name] = [firstCode + at, offCode]));
}

addPalette('black red green yellow blue magenta cyan white', 30, 39);
addPalette('bgBlack bgRed bgGreen bgYellow bgBlue bgMagenta bgCyan bgWhite', 40, 49);
Object.assign(colors, { framed: [51, 54], overlined: [53, 55] });
addPalette(
  'gray redBright greenBright yellowBright blueBright magentaBright cyanBright whiteBright',
  90,
  39,
);
addPalette('bgGray bgRedBright bgGreenBright bgYellowBright bgBlueBright', 100, 49);
addPalette('bgMagentaBright bgCyanBright bgWhiteBright', 105, 49);

const ALIASES = {
  grey: 'gray',
  blackBright: 'gray',
  bgGrey: 'bgGray',
  bgBlackBright: 'bgGray',
  faint: 'dim',
  crossedout: 'strikethrough',
  strikeThrough: 'strikethrough',
  crossedOut: 'strikethrough',
  conceal: 'hidden',
  swapColors: 'inverse',
  swapcolors: 'inverse',
  doubleUnderline: 'doubleunderline',
};
for (const [alias, name] of Object.entries(ALIASES)) {
  Object.defineProperty(colors, alias, {
    configurable: true,
    get: () => colors[name],
    set(codes) {
      colors[name] = codes;
    },
  });
}

/** @param {string} text @param {string} color */
function paint(text, color) {
  const codes = colors[color];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

/** @param {string} literal @returns {string} */
function highlightRegExp(literal) {
  const palette = highlightRegExp.colors;
  return require('internal/inspect/regexp_tokens')(literal)
    .map(([text, shade]) => paint(text, palette[shade % palette.length]))
    .join('');
}
highlightRegExp.colors = ['green', 'red', 'yellow', 'cyan', 'magenta'];

/** @type {Record<string, string | ((text: string) => string)>} */
const styles = Object.assign(Object.create(null), {
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: highlightRegExp,
  module: 'underline',
});

module.exports = { colors, paint, styles };
