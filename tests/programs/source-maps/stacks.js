const vm = require('vm');
const { CODE, comment, inline, link, mapTo, show, topOf, write } = require('./parts/files');

const placeOf = (error) => topOf(error).replace(/^at (.* \()?|\)$/g, '');
const check = (name, ending) => show(name, placeOf(require(write(name, CODE + ending))()));
const external = (name, text) => {
  write(`${name}.map`, text);
  check(name, link(`${name.replace(/.*\//, '')}.map`));
};

check('inline.js', inline(mapTo('inline.ts')));
check('absolute.js', inline(mapTo('/else/where.ts')));
check('url.js', inline(mapTo('webpack://app/src/url.ts')));
check('spaces.js', inline(mapTo('my sources/a b.ts')));
check('out/root.js', inline(mapTo('root.ts', { sourceRoot: '../src/' })));
check('last.js', inline(mapTo('first.ts')) + inline(mapTo('last.ts')));
check('crlf.js', inline(mapTo('crlf.ts')).replaceAll('\n', '\r\n'));
check('middle.js', `${inline(mapTo('middle.ts'))}void 0;`);
check('template.js', `\`${inline(mapTo('template.ts'))}\``);
check('node_modules/a/index.js', inline(mapTo('index.ts')));
external('out/external.js', JSON.stringify(mapTo('../src/external.ts')));

check('missing.js', link('nowhere.map'));
check('folder.js', link('out'));
check('bad-data.js', link('data:application/json;base64,!!!'));
check('other-type.js', inline(mapTo('other.ts')).replace('application/json', 'text/plain'));
external('cut.js', JSON.stringify(mapTo('cut.ts')).slice(0, 20));
external('null.js', 'null');
external('empty.js', '{}');
check('no-entries.js', inline(mapTo('none.ts', { mappings: '' })));
check('no-source.js', inline(mapTo('none.ts', { mappings: 'AAAA,0B;' })));

check('named.js', comment('sourceURL', 'given-name.js'));
show('vm', placeOf(vm.runInThisContext(`new Error()${inline(mapTo('vm.ts'))}`, '/vm.js')));
show('vm', placeOf(vm.runInThisContext(`new Error()${comment('sourceURL', 'own.js')}`)));

// The names of a minified function come from where it is called.
const minified = 'function a(){return new Error}\nmodule.exports=function b(){return [a()][0]}';
const names = mapTo('names.ts', { names: ['makeError'], mappings: 'AAAA;AACA,oCACAA' });
show(topOf(require(write('names.js', minified + inline(names)))()));

// Two versions of one file are both alive.
const twice = write('twice.js', CODE + inline(mapTo('one.ts')));
const first = require(twice);
show(placeOf(first()));
delete require.cache[twice];
write('twice.js', CODE + inline(mapTo('two.ts')));
show(placeOf(require(twice)()));

const make = require(write('prepared.js', CODE + inline(mapTo('prepared.ts'))));
const usual = Error.prepareStackTrace;
Error.prepareStackTrace = (_, [site]) => [site.getFileName(), site.getLineNumber()].join(':');
show('given to prepareStackTrace', make().stack);
Error.prepareStackTrace = (error, sites) => usual(error, sites);
show('passed on', placeOf(make()));
Error.prepareStackTrace = usual;

const esm = write('esm.mjs', `export default      (0,()=>new Error());${inline(mapTo('esm.ts'))}`);
import(`${esm}?query`).then((loaded) => show(placeOf(loaded.default())));
