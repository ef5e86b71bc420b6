const { findSourceMap, getSourceMapsSupport, setSourceMapsSupport } = require('module');
const { pathToFileURL } = require('url');
const { CODE, comment, inline, mapTo, show, topOf, write } = require('./parts/files');

function load(name) {
  const file = write(name, CODE + inline(mapTo('original.ts')));
  const isMapped = topOf(require(file)()).includes('original.ts:5:3');
  show(name, isMapped, findSourceMap(file) !== undefined);
  return file;
}

show(getSourceMapsSupport(), process.sourceMapsEnabled);
const early = load('on.js');
const map = findSourceMap(early);
show(map.payload, map.lineLengths.length, map.lineLengths[0], map.findEntry(0, 30));
show(map === findSourceMap(pathToFileURL(early).href), findSourceMap('/none'), findSourceMap(1));
eval(`0${comment('sourceURL', '/made/up.js')}${inline(mapTo('up.ts'))}`);
show(findSourceMap('/made/up.js').payload.sources);

process.setSourceMapsEnabled(false);
show(getSourceMapsSupport(), process.sourceMapsEnabled);
const unseen = load('off.js');
show(topOf(require(early)()).includes('original.ts'), findSourceMap(early) === map);

setSourceMapsSupport(true);
show(getSourceMapsSupport(), findSourceMap(unseen));
load('on-again.js');
load('node_modules/a/left-out.js');
eval(`0${comment('sourceURL', '/made/later.js')}${inline(mapTo('later.ts'))}`);
show(findSourceMap('/made/later.js'));
setSourceMapsSupport(true, { nodeModules: true });
load('node_modules/a/taken.js');

const asker = 'exports.ask = (options) =>require("util").getCallSites(1, options)[0];';
const { ask } = require(write('ask.js', asker + inline(mapTo('ask.ts'))));
for (const options of [undefined, { sourceMap: true }, { sourceMap: false }]) {
  const { scriptName, lineNumber, columnNumber } = ask(options);
  show(scriptName, lineNumber, columnNumber);
}

for (const args of [[1], [true, 1], [true, { nodeModules: 1 }], [true, { generatedCode: 1 }]]) {
  try {
    setSourceMapsSupport(...args);
  } catch (error) {
    show(error.code, error.message);
  }
}
