'use strict';
// Where functions and text meet: the constructors edit what they compile, and toString gives the
// text as it was written.

const { apply, construct, defineProperty, getPrototypeOf, setPrototypeOf } = Reflect;
const { getOwnPropertyDescriptor } = Reflect;
const { MARK_CLOSE, MARK_OPEN, asWritten, editScript } = binding('source');

/** The marks keep this line break out of the function's text. */
const BREAK = `${MARK_OPEN}\n${MARK_CLOSE}`;

/** How the engine's text for a native ends. No function of a program's can end so. */
const NATIVE_BODY = '{\n    [native code]\n}';

/** The text of each function that does not read as the engine has it. @type {WeakMap<Function, string>} */
const givenTexts = new WeakMap();
const givenTextOf = givenTexts.get.bind(givenTexts);

/** @param {Function} target @param {string} text */
const giveText = (target, text) => void givenTexts.set(target, text);

/** Makes a function read as native, which packages test before they trust a built-in.
 * @template {Function} StandIn @param {StandIn} standIn @param {string} [name] */
function asNative(standIn, name = standIn.name) {
  giveText(standIn, `function ${name}() { [native code] }`);
  return standIn;
}

/** V8 gives a proxy and a bound function no name. @param {Function} native @param {string} text */
function nativeText(native, text) {
  const isProxy = binding('introspect').proxyTarget(native) !== undefined;
  const name = isProxy ? undefined : getOwnPropertyDescriptor(native, 'name')?.value;
  const isNameless = isProxy || (typeof name === 'string' && name.startsWith('bound '));
  return `${isNameless ? 'function () ' : text.slice(0, -NATIVE_BODY.length)}{ [native code] }`;
}

/** import() goes by the file of the code that compiles the text. @param {string} text */
function hostKeyFor(text) {
  const [caller] = text.includes('import') ? require('internal/stack').captureCallSites(1) : [];
  return caller?.getFileName() ?? '[eval]';
}

/** @param {typeof globalThis} realm @param {unknown} code for an indirect eval */
function editEvaluated(realm, code) {
  if (typeof code !== 'string') return code;
  // A call that only looked like a direct eval has edited it already.
  const source = code.includes('$async$.') ? asWritten(code) : code;
  return require('internal/source/runtime')
    .serve(realm)
    .hostOfCaller(hostKeyFor(code))
    .code(source);
}

/** Edits a function's parameters or its body, between the text that makes a whole function of it.
 * @param {typeof globalThis} realm @param {string} head @param {string} part @param {string} tail */
function editPart(realm, head, part, tail) {
  const whole = head + part + BREAK + tail;
  const host = require('internal/source/pipeline').hostExpression(hostKeyFor(part));
  const text = editScript(whole, host) ?? whole;
  if (text === whole || !text.startsWith(head) || !text.endsWith(tail)) return part;
  require('internal/source/runtime').serve(realm);
  return text.slice(head.length, -tail.length);
}

/** @param {typeof globalThis} realm @param {string} keywords @param {Function} example */
function replaceConstructor(realm, keywords, example) {
  const prototype = /** @type {Function} */ (getPrototypeOf(example));
  const Original = prototype.constructor;
  /** @param {unknown[]} args */
  function Replacement(...args) {
    const texts = args.map((arg) => `${arg}`);
    if (texts.length === 0) return construct(Original, texts, new.target ?? Original);
    const body = editPart(realm, `(${keywords}(){`, String(texts.pop()), '})');
    const names = texts.join();
    // Only a default value or a computed key holds code.
    const parameters =
      names.includes('=') || names.includes('[')
        ? [editPart(realm, '(function(', names, '){})')]
        : texts;
    return construct(Original, [...parameters, body], new.target ?? Original);
  }
  defineProperty(Replacement, 'length', { value: 1 });
  defineProperty(Replacement, 'name', { value: Original.name });
  defineProperty(Replacement, 'prototype', { value: prototype, writable: false });
  defineProperty(prototype, 'constructor', { value: Replacement });
  return asNative(Replacement);
}

/** @param {typeof globalThis} realm a new one */
function mendFunctions(realm) {
  const { prototype } = realm.Function;
  /** @type {Function[]} */
  const [asynchronous, asyncGenerator, generator] = binding('contexts').evaluate(
    realm,
    '[async()=>{},async function*(){},function*(){}]',
    '',
    1,
  );
  const Base = replaceConstructor(realm, 'function', realm.Object);
  setPrototypeOf(Base, prototype);
  setPrototypeOf(replaceConstructor(realm, 'async function', asynchronous), Base);
  setPrototypeOf(replaceConstructor(realm, 'async function*', asyncGenerator), Base);
  setPrototypeOf(replaceConstructor(realm, 'function*', generator), Base);
  realm.Function = /** @type {FunctionConstructor} */ (/** @type {unknown} */ (Base));

  const engineToString = prototype.toString;
  prototype.toString = {
    /** @this {Function} */
    toString() {
      const given = givenTextOf(this);
      if (given !== undefined) return given;
      const text = apply(engineToString, this, []);
      if (text.endsWith(NATIVE_BODY)) return nativeText(this, text);
      return text.includes(MARK_OPEN) ? asWritten(text) : text;
    },
  }.toString;
  asNative(prototype.toString);
}

module.exports = { asNative, editEvaluated, giveText, mendFunctions };
