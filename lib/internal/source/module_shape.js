'use strict';
// Makes a generator of an ES module that the scanner has edited. Its first step hands over getters
// for what it exports, with its functions hoisted, and its second runs it.

const { evaluate } = binding('loader');
const { asWritten } = binding('source');

/**
 * A name taken from another module. A null `name` stands for its namespace.
 * @typedef {{ as: string, request: number, name: string | null, at: number }} Link
 *
 * @typedef {object} ModuleShape
 * @property {string[]} wrapper what goes before and after the text
 * @property {boolean} isAsync
 * @property {{ specifier: string, attributes: Record<string, string>, isSource?: boolean }[]} requests
 * @property {Link[]} imports
 * @property {Link[]} forwards
 * @property {number[]} stars the requests of `export *`
 * @property {[string, number][]} locals each export's name, and which getter reads it
 * @property {(at: number) => number} writtenOffset of a link's `at`
 */

const MODULE_HOST = '$host$';
const DEFAULT = '$default$';

/** In the order of `source_link_kind`, each with its four offsets. */
const KINDS = /** @type {const} */ ([
  'request',
  'attribute',
  'import',
  'importDefault',
  'importNamespace',
  'importSource',
  'forward',
  'forwardNamespace',
  'forwardAll',
  'export',
  'exportValue',
  'exportFunction',
]);
const LINK_WORDS = 5;

/** @param {string} token a name or a string literal @returns {string} */
function valueOf(token) {
  const isString = token[0] === '"' || token[0] === "'";
  if (!token.includes('\\')) return isString ? token.slice(1, -1) : token;
  return evaluate(`'use strict';${isString ? token : `"${token}"`}`, '');
}

/** @param {string[]} names @param {(name: string) => string} describe */
function refuseRepeats(names, describe) {
  if (new Set(names).size === names.length) return;
  throw new SyntaxError(describe(String(names.find((name, i) => names.indexOf(name) !== i))));
}

/** @param {string} source @param {ModuleShape} shape @param {Uint32Array} words */
function readLinks(source, { requests, imports, forwards, stars }, words) {
  /** Exported name and local name. @type {[string, string][]} */
  const exported = [];
  let hasUnnamedFunction = false;
  for (let i = 0; i < words.length; i += LINK_WORDS) {
    const kind = KINDS[words[i]];
    const [at, request] = [words[i + 1], requests.length];
    const from = valueOf(source.slice(at, words[i + 2]));
    const to = valueOf(source.slice(words[i + 3], words[i + 4]));
    const isSource = KINDS[words[i - LINK_WORDS]] === 'importSource';
    if (kind === 'request')
      requests.push({ specifier: from, attributes: Object.create(null), isSource });
    else if (kind === 'attribute') requests[request - 1].attributes[from] = to;
    else if (kind === 'import') imports.push({ as: to, request, name: from, at });
    else if (kind === 'importDefault' || kind === 'importSource')
      imports.push({ as: to, request, name: 'default', at });
    else if (kind === 'importNamespace') imports.push({ as: to, request, name: null, at });
    else if (kind === 'forward') forwards.push({ as: to, request, name: from, at });
    else if (kind === 'forwardNamespace') forwards.push({ as: to, request, name: null, at });
    else if (kind === 'forwardAll') stars.push(request);
    else exported.push([to, kind === 'export' ? from : DEFAULT]);
    hasUnnamedFunction ||= kind === 'exportFunction';
  }
  return { exported, hasUnnamedFunction };
}

/** Sorts what is exported into the module's own variables, which it returns, and imports passed on.
 * @param {ModuleShape} shape @param {[string, string][]} exported */
function settleExports(shape, exported) {
  const imported = new Map(shape.imports.map((link) => [link.as, link]));
  /** @type {Map<string, number>} */
  const getters = new Map();
  for (const [as, local] of exported) {
    const link = imported.get(local);
    if (link !== undefined) {
      shape.forwards.push({ ...link, as });
      continue;
    }
    if (!getters.has(local)) getters.set(local, getters.size);
    shape.locals.push([as, Number(getters.get(local))]);
  }
  return [...getters.keys()];
}

/** @param {string} source as the scanner got it @param {EditedModule} edited */
function shapeOf(source, { text, links, open, close, awaits }) {
  /** @type {ModuleShape} */
  const shape = {
    wrapper: [],
    isAsync: awaits,
    requests: [],
    imports: [],
    forwards: [],
    stars: [],
    locals: [],
    writtenOffset: (at) => asWritten(source.slice(0, at)).length,
  };
  const { exported, hasUnnamedFunction } = readLinks(source, shape, new Uint32Array(links));
  refuseRepeats(
    shape.imports.map(({ as }) => as),
    (name) => `Identifier '${name}' has already been declared`,
  );
  refuseRepeats(
    [...exported.map(([as]) => as), ...shape.forwards.map(({ as }) => as)],
    (name) => `Duplicate export of '${name}'`,
  );
  const getters = settleExports(shape, exported).map((local) => `()=>${local}`);
  const handOver = `$export$([${getters}]${hasUnnamedFunction ? `,${DEFAULT}` : ''});yield;`;
  const kind = awaits ? 'async function*' : 'function*';
  const parameters = `(${MODULE_HOST},$imports$,$export$)`;
  const [head, tail] = [`{'use strict';${open}${handOver}`, `\n${close}}`];
  // The scanner cannot edit the names in a direct eval's code, so they are put in scope.
  const needsScope = shape.imports.length > 0 && text.includes(`${MODULE_HOST}.moduleCode(`);
  shape.wrapper = needsScope
    ? [`(function${parameters}{with($imports$)return(${kind}()${head}`, `${tail})()})`]
    : [`(${kind}${parameters}${head}`, `${tail})`];
  return shape;
}

module.exports = { MODULE_HOST, shapeOf };
