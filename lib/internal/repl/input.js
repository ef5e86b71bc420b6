'use strict';
// From what was typed to a script. One with `await` becomes an async function, whose declarations
// are made outside it so that later input sees them.

const { MagicString } = require('npm:magic-string');
const { boundNames, eachChild, isFunction } = require('internal/source/syntax_tree');

/** @typedef {import('internal/source/syntax_tree').Node} Node */
/** @typedef {import('magic-string').MagicString} Edits */
/** @typedef {{ text: string, awaits: boolean, names: string[] }} Input `names` are those it declares */

/** @param {string} text @returns {{ program?: Node, isUnfinished?: boolean }} */
function tryParse(text) {
  try {
    const options = { ecmaVersion: 'latest', allowAwaitOutsideFunction: true };
    return { program: require('npm:acorn').parse(text, options) };
  } catch (fault) {
    const isOpen = /^Unterminated (template|comment)/.test(fault.message);
    const isContinued = fault.message.startsWith('Unterminated string') && /\\\n$/.test(text);
    return { isUnfinished: isOpen || isContinued || fault.pos >= text.length };
  }
}

/** @param {Node} root @param {(node: Node, key: string) => void} visit */
function eachOutsideFunctions(root, visit) {
  eachChild(root, function walk(node, _, key) {
    visit(node, key);
    if (!isFunction(node) && node.type !== 'StaticBlock') eachChild(node, walk);
  });
}

/** @param {Node} declaration @param {string} key @param {Edits} edits */
function toAssignments({ start, end, declarations }, key, edits) {
  const keyword = edits.original.slice(start, declarations[0].start);
  edits.update(
    start,
    declarations[0].start,
    (key === 'left' ? '' : 'void(') + keyword.replace(/./g, ''),
  );
  if (key === 'left') return;
  edits.appendLeft(
    declarations.at(-1).end,
    key === 'init' || edits.original[end - 1] === ';' ? ')' : ');',
  );
}

/** The promise is of a list, so that a result which is a promise is shown as one.
 * @param {string} text @param {Node} program */
function wrapInAsyncFunction(text, program) {
  const edits = new MagicString(text);
  let [outside, inside] = ['', ''];
  eachOutsideFunctions(program, (node, key) => {
    const isTop = program.body.includes(node);
    const names = boundNames(node).join();
    if (node.type === 'VariableDeclaration') {
      if (node.kind !== 'var' && !isTop) return;
      if (names) outside += `${node.kind === 'var' ? 'var' : 'let'} ${names};`;
      toAssignments(node, key, edits);
    } else if (isTop && node.type === 'ClassDeclaration') {
      outside += `let ${names};`;
      edits.appendLeft(node.start, `${names}=`);
      edits.appendLeft(node.end, ';');
    } else if (isTop && node.type === 'FunctionDeclaration') {
      inside += `this.${names}=${names};`;
    }
  });
  const last = program.body.findLast((/** @type {Node} */ { type }) => type !== 'EmptyStatement');
  if (last.type === 'ExpressionStatement') {
    edits.appendLeft(last.start, ';return[(');
    edits.appendLeft(text[last.end - 1] === ';' ? last.end - 1 : last.end, ')]');
  }
  return `${outside}(async()=>{${inside}${edits}\n})()`;
}

/** Nothing if more lines are needed. A fault is left for the engine to report.
 * @param {string} typed @returns {Input | undefined} */
function readInput(typed) {
  // What could be an object or a block is taken as an object.
  const asObject = `(${typed}\n)`;
  const mayBeObject = /^\s*\{/.test(typed);
  const object = mayBeObject ? tryParse(asObject) : {};
  const text = object.program ? asObject : typed;
  const { program, isUnfinished } = object.program ? object : tryParse(typed);
  if (program === undefined) {
    const isOpenObject = mayBeObject && tryParse(`0,${typed}`).isUnfinished;
    return isUnfinished || isOpenObject ? undefined : { text, awaits: false, names: [] };
  }
  let awaits = false;
  eachOutsideFunctions(program, (node) => {
    awaits ||=
      node.type === 'AwaitExpression' || node.await === true || node.kind === 'await using';
  });
  const names = program.body.flatMap(boundNames);
  return { text: awaits ? wrapInAsyncFunction(text, program) : text, awaits, names };
}

/** @param {string} code */
const isValidSyntax = (code) => [code, `_=${code}`].some((text) => tryParse(text).program);

module.exports = { isValidSyntax, readInput };
