'use strict';
// Turns an ES module into a generator. Its first step hands over getters for what it exports, with
// its functions hoisted, and its second runs it. What it imports becomes a property of IMPORTS.

const { HOST } = require('internal/rewrite/host_name');
const { eachReference } = require('internal/rewrite/references');
const { boundNames, eachChild, isFunction } = require('internal/rewrite/syntax_tree');

/** @typedef {import('internal/rewrite/syntax_tree').Node} Node */

/**
 * A name taken from another module. A null `name` stands for its namespace.
 * @typedef {{ as: string, request: number, name: string | null, at: number }} Link
 *
 * @typedef {object} ModuleShape
 * @property {string} head what goes before the text
 * @property {string} tail
 * @property {boolean} isAsync
 * @property {{ specifier: string, attributes: Record<string, string> }[]} requests
 * @property {Link[]} imports
 * @property {Link[]} forwards
 * @property {number[]} stars the requests of `export *`
 * @property {[string, number][]} locals each export's name, and which getter reads it
 */

const IMPORTS = '$imports$';
const DEFAULT = '$default$';
const GAP = String.raw`(?:\s|/\*[^]*?\*/|//.*)*`;
const EXPORT_DEFAULT = new RegExp(`export${GAP}default`, 'y');
const BEFORE_PARAMETERS = new RegExp(String.raw`(?:async${GAP})?function(?:${GAP}\*)?`, 'y');

/** @param {Node} node an identifier or a string @returns {string} */
const nameOf = (node) => node.name ?? node.value;

/** @param {Node} node @returns {boolean} */
function hasTopLevelAwait(node) {
  if (node.type === 'AwaitExpression' || node.await || node.kind === 'await using') return true;
  let found = false;
  if (!isFunction(node)) eachChild(node, (child) => (found ||= hasTopLevelAwait(child)));
  return found;
}

class ModuleRewriter {
  /** @type {ModuleShape} */
  shape = {
    head: '',
    tail: '',
    isAsync: false,
    requests: [],
    imports: [],
    forwards: [],
    stars: [],
    locals: [],
  };
  /** Exported name and local name. @type {[string, string][]} */
  exported = [];
  namesDefaultFunction = false;

  /** @param {InstanceType<typeof import('internal/rewrite/edits').Edits>} edits */
  constructor(edits) {
    this.edits = edits;
  }

  /** @param {RegExp} pattern @param {number} start */
  endOf(pattern, start) {
    pattern.lastIndex = start;
    pattern.test(this.edits.source);
    return pattern.lastIndex;
  }

  /** Removes a statement that names a module, and returns that request. @param {Node} statement */
  takeRequest(statement) {
    this.edits.replace(statement.start, statement.end, ';');
    const pairs = statement.attributes.map((/** @type {Node} */ { key, value }) => [
      nameOf(key),
      value.value,
    ]);
    const request = { specifier: statement.source.value, attributes: Object.fromEntries(pairs) };
    return this.shape.requests.push(request) - 1;
  }

  /** @param {Node} statement */
  ImportDeclaration(statement) {
    const request = this.takeRequest(statement);
    for (const { type, local, imported, start } of statement.specifiers) {
      const name = imported
        ? nameOf(imported)
        : type === 'ImportDefaultSpecifier'
          ? 'default'
          : null;
      this.shape.imports.push({ as: local.name, request, name, at: start });
    }
  }

  /** @param {Node} statement */
  ExportAllDeclaration(statement) {
    const request = this.takeRequest(statement);
    const { exported, start } = statement;
    if (exported)
      this.shape.forwards.push({ as: nameOf(exported), request, name: null, at: start });
    else this.shape.stars.push(request);
  }

  /** @param {Node} statement */
  ExportNamedDeclaration(statement) {
    const { declaration, specifiers, source, start, end } = statement;
    if (source) {
      const request = this.takeRequest(statement);
      for (const { local, exported } of specifiers) {
        this.shape.forwards.push({
          as: nameOf(exported),
          request,
          name: nameOf(local),
          at: local.start,
        });
      }
      return;
    }
    this.edits.replace(start, declaration?.start ?? end, ';');
    for (const name of boundNames(declaration)) this.exported.push([name, name]);
    for (const { local, exported } of specifiers)
      this.exported.push([nameOf(exported), local.name]);
  }

  /** @param {Node} statement */
  ExportDefaultDeclaration({ declaration, start, end }) {
    const { edits } = this;
    const keywordsEnd = this.endOf(EXPORT_DEFAULT, start);
    const [name] = declaration.type.endsWith('Declaration') ? boundNames(declaration) : [];
    this.exported.push(['default', name ?? DEFAULT]);
    if (name !== undefined || declaration.type === 'FunctionDeclaration') {
      edits.replace(start, keywordsEnd, ';');
      this.namesDefaultFunction = name === undefined;
      if (name === undefined)
        edits.insert(this.endOf(BEFORE_PARAMETERS, declaration.start), ` ${DEFAULT}`);
      return;
    }
    // As a property's value, an anonymous function or class gets the name "default".
    edits.replace(start, keywordsEnd, `;const ${DEFAULT}={default:`);
    // A statement, with its probe, may follow a class at once.
    if (declaration.type === 'ClassDeclaration') edits.replace(end - 1, end, '}}.default;');
    else edits.insert(edits.source[end - 1] === ';' ? end - 1 : end, '}.default;');
  }

  /** @param {Node} program with no import or export lists left in it */
  rewriteUses(program) {
    const { edits } = this;
    /** @type {Set<number>} */
    const shorthands = new Set();
    /** @type {Set<number>} */
    const afterNew = new Set();
    eachChild(program, function note(node) {
      if (node.type === 'NewExpression') afterNew.add(node.callee.start);
      if (node.shorthand) shorthands.add(node.start);
      eachChild(node, note);
    });
    const names = this.shape.imports.map((link) => link.as);
    eachReference(program, names, ({ name, start, end }, parent, key) => {
      if (shorthands.has(start)) return edits.insert(end, `:${IMPORTS}.${name}`);
      // Without this the function would get IMPORTS as `this`. Brackets could join two statements.
      const isCalled = key === 'tag' || (key === 'callee' && parent.type === 'CallExpression');
      const open = afterNew.has(start) ? '(0,' : `${HOST}.unbound(`;
      edits.insert(start, `${isCalled ? open : ''}${IMPORTS}.`);
      if (isCalled) edits.insert(end, ')');
    });
  }

  /** Sorts what is exported into the module's own variables, and imports that it passes on.
   * @param {string[]} wrapper what goes around the body and the getters */
  settleExports([open, close]) {
    const { shape } = this;
    const imported = new Map(shape.imports.map((link) => [link.as, link]));
    /** @type {Map<string, number>} */
    const getters = new Map();
    for (const [as, local] of this.exported) {
      const link = imported.get(local);
      if (link !== undefined) {
        shape.forwards.push({ ...link, as });
        continue;
      }
      if (!getters.has(local)) getters.set(local, getters.size);
      shape.locals.push([as, Number(getters.get(local))]);
    }
    const list = Array.from(getters.keys(), (local) => `()=>${local}`).join();
    const unnamed = this.namesDefaultFunction ? `,${DEFAULT}` : '';
    const kind = shape.isAsync ? 'async function*' : 'function*';
    shape.head = `(${kind}(${HOST},${IMPORTS},$export$){'use strict';${open}$export$([${list}]${unnamed});yield;`;
    shape.tail = `\n${close}})`;
  }
}

/** @param {Node} program @param {InstanceType<typeof import('internal/rewrite/edits').Edits>} edits */
function rewriteModule(program, edits, wrapper = ['', '']) {
  const rewriter = new ModuleRewriter(edits);
  const isModuleSyntax = (/** @type {Node} */ { type }) => /^(Import|Export)/.test(type);
  /** @type {Node[]} */
  const statements = program.body;
  for (const statement of statements.filter((node) => node.source || node.specifiers)) {
    Reflect.get(rewriter, statement.type).call(rewriter, statement);
  }
  const body = statements.flatMap((node) =>
    isModuleSyntax(node) ? (node.declaration ?? []) : node,
  );
  rewriter.rewriteUses({ ...program, body });
  // After the uses, so that what closes `export default f` comes after what closes `f`.
  const exportDefault = statements.find(({ type }) => type === 'ExportDefaultDeclaration');
  if (exportDefault) rewriter.ExportDefaultDeclaration(exportDefault);
  rewriter.shape.isAsync = edits.source.includes('await') && hasTopLevelAwait(program);
  rewriter.settleExports(wrapper);
  return rewriter.shape;
}

module.exports = { rewriteModule };
