'use strict';
// The one way from a program's text to the engine: a tool's probes, the scanner's edits, compiling.
// Both steps mark what they insert, so internal/source/positions can undo them in one.

const { engineNameOf, mapSupport, scripts, withTypes } = require('internal/source/scripts');
const hooks = require('internal/record/hooks');

const { evaluate, checkSyntax, isPlainPath } = binding('loader');
const { editCommonJs, editModule, editScript, isModule } = binding('source');

/** @typedef {'module' | 'commonjs' | 'script'} SourceType */
/** @typedef {import('internal/source/scripts').Script} Script */

/** @param {string} source @param {string} name @param {SourceType} type */
const withProbes = (source, name, type) => hooks.tracer?.addProbes(source, name, type) ?? source;

/** @param {string} text */
const escaped = (text) =>
  text.replace(/[^ !#-[\]-~]/g, (unit) => `\\u{${unit.charCodeAt(0).toString(16)}}`);

/** The expression by which edited text finds the host of this key. @param {string} key */
const hostExpression = (key) => `$rondo$.host("${isPlainPath(key) ? key : escaped(key)}")`;

/** Before a tool or an error needs to know of it.
 * @param {string} source @param {string} name @param {Partial<Script>} details @returns {Script} */
function addScript(source, name, details) {
  const script = { name, source: withTypes(name, source), ...details };
  scripts.set(name, script);
  return script;
}

/** Returns the engine's text. @param {Script} script @param {string} text @param {string[]} wrapper */
function setText(script, text, [head, tail]) {
  const hasShebang = text.startsWith('#!');
  const whole = head + (hasShebang ? `//${text.slice(2)}` : text) + tail;
  // Reading joins the pieces. From then on, a slice shares the characters that the engine keeps.
  whole.charCodeAt(0);
  script.text = whole.slice(head.length, head.length + text.length);
  if (text === script.source && !hasShebang) script.source = script.text;
  script.start = head.length;
  return whole;
}

/** @param {string} source @param {string} text */
function serveIfEdited(source, text) {
  if (text !== source) require('internal/source/runtime').serve(globalThis);
}

/** Before text that may have probes runs in a realm. @param {typeof globalThis} realm */
function serveTool(realm) {
  if (hooks.tracer !== undefined) require('internal/probes/realms').serveProbes(realm);
}

/** @param {unknown} error @param {string} source @param {string} name @param {'commonjs' | 'module'} type */
const explain = (error, source, name, type) =>
  error instanceof SyntaxError
    ? require('internal/source/syntax_error').explainSyntaxError(error, source, name, type)
    : error;

/**
 * @param {string} source
 * @param {string} filename
 * @param {string[]} wrapper the text before and after, which makes a function of it
 * @param {boolean} [mayBeModule] return nothing if only an ES module could have this source
 * @returns {AnyFunction | undefined}
 */
function compileFunction(source, filename, wrapper, mayBeModule) {
  const script = addScript(source, filename, { support: mapSupport.current });
  const text = editCommonJs(
    withProbes(source, filename, 'commonjs'),
    hostExpression(filename),
    filename,
  );
  if (text === undefined && mayBeModule && isModule(source)) return undefined;
  try {
    serveIfEdited(source, text ?? source);
    // What the scanner has declined is left for the engine to refuse.
    return evaluate(setText(script, text ?? source, wrapper), engineNameOf(script));
  } catch (error) {
    if (mayBeModule && error instanceof SyntaxError && isModule(source)) return undefined;
    throw explain(error, source, filename, 'commonjs');
  }
}

/**
 * The engine's text for a source, which is checked but not run.
 * @param {string} source
 * @param {string} name
 * @param {{ wrapper?: string[], lineOffset?: number, columnOffset?: number, hostKey?: string, functionName?: string, isProbed?: boolean }} options
 *   A wrapper makes a function of it.
 */
function prepareScript(source, name, options) {
  const {
    wrapper,
    lineOffset = 0,
    columnOffset = 0,
    hostKey = name,
    functionName,
    isProbed,
  } = options;
  const script = addScript(source, name, { lineOffset, columnOffset, functionName });
  const probed = isProbed ? withProbes(source, name, wrapper ? 'commonjs' : 'script') : source;
  const edited =
    (wrapper ? editCommonJs : editScript)(probed, hostExpression(hostKey), name) ?? source;
  try {
    const text = setText(script, edited, wrapper ?? ['', '']);
    checkSyntax(text);
    return { script, text, isEdited: edited !== source };
  } catch (error) {
    throw explain(error, source, name, 'commonjs');
  }
}

/** Returns what runs a script in the global scope.
 * @param {string} source @param {string} name @param {Parameters<typeof prepareScript>[2]} [options] */
function compileScript(source, name, options = {}) {
  const { script, text } = prepareScript(source, name, { ...options, isProbed: true });
  serveIfEdited(source, text);
  const { lineOffset } = options;
  return lineOffset
    ? () => binding('contexts').evaluate(globalThis, text, engineNameOf(script), 1 + lineOffset)
    : () => evaluate(text, engineNameOf(script));
}

/** @param {string} source @param {string} url
 * @param {{ realm?: typeof globalThis, lineOffset?: number, columnOffset?: number }} [place] */
function compileModule(source, url, { realm = globalThis, ...offsets } = {}) {
  const { MODULE_HOST, shapeOf } = require('internal/source/module_shape');
  const script = addScript(source, url, { support: mapSupport.current, ...offsets });
  try {
    const probed = withProbes(source, url, 'module');
    const edited = editModule(probed, MODULE_HOST, url);
    if (edited === undefined) throw new SyntaxError('Invalid or unexpected token');
    const shape = shapeOf(probed, edited);
    require('internal/source/runtime').serve(realm);
    serveTool(realm);
    const text = setText(script, edited.text, shape.wrapper);
    const firstLine = 1 + Math.max(0, offsets.lineOffset ?? 0);
    /** @type {AnyFunction} */
    const generator = binding('contexts').evaluate(realm, text, engineNameOf(script), firstLine);
    return { generator, shape };
  } catch (error) {
    throw explain(error, source, url, 'module');
  }
}

/** Whether a text is valid as a script or as a module. No tool hears of it. @param {string} source */
function isJavaScript(source) {
  const text = source.replace(/^#!/, '//');
  const edited = isModule(text) ? editModule(text, '$') : undefined;
  try {
    if (edited) checkSyntax(`(async function*(){${edited.open}${edited.text}\n${edited.close}})`);
    else checkSyntax(editScript(text, '$') ?? text);
    return true;
  } catch {
    return false;
  }
}

module.exports = {
  compileFunction,
  compileModule,
  compileScript,
  hasModuleSyntax: isModule,
  hostExpression,
  isJavaScript,
  prepareScript,
  serveTool,
};
