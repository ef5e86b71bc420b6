'use strict';
// When each <script> runs, and when the page has loaded.

const { implOf, interfaceOf, part } = require('internal/browser/dom/library');
const places = require('internal/browser/dom/places');
const { realm } = require('internal/browser/dom/realm');
const { checkpoint, fromTheLoop, queueTask } = require('internal/browser/tasks');
const { loading } = require('internal/browser/window');
const { compileScript } = require('internal/source/pipeline');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */
/** A script whose file is on its way. @typedef {{ run: () => void, hasArrived: boolean, isInline: boolean }} Pending */
/** Runs a script of the parser's, and then `after`, before the parser goes on.
 * @typedef {(run: () => void, after?: () => void) => void} Resume */

const JAVASCRIPT =
  /^(|(text|application)\/(x-)?(java|ecma)script|text\/(javascript1\.[0-5]|jscript|livescript))$/;

const modules = () => require('internal/browser/dom/modules');
/** @param {unknown} error */
const report = (error) => require('internal/browser/errors').reportException(error);
const theDocument = () => implOf(realm._document);

/** They wait for the end of the parsing. @type {Pending[]} */
const deferred = [];
/** Inserted with `async = false`. @type {Pending[]} */
const inOrder = [];
/** @type {'parsing' | 'deferring' | 'fetching' | 'loaded'} */
let stage = 'parsing';
/** How many files `load` waits for. */
let awaited = 0;
/** The style sheets on their way that the parser's scripts wait for. */
const sheets = {
  count: 0,
  /** One of them is in the body, so the parser itself waits. */
  pauseParser: false,
  /** What waits for the last of them, and must fire its event. @type {((announce: () => void) => void) | undefined} */
  waiter: undefined,
};

/** @param {string} type @param {Impl} target @param {object} [options] @param {string} [kind] */
function fire(type, target, options, kind = 'Event') {
  fromTheLoop(() => part('helpers/events').fireAnEvent(type, target, interfaceOf(kind), options));
}

/** @param {string} state */
function setReadyState(state) {
  theDocument()._currentDocumentReadiness = state;
  fire('readystatechange', theDocument());
}

/** @param {Pending[]} queue */
function runArrived(queue) {
  while (queue[0]?.hasArrived) queue.shift()?.run();
}

/** Takes the loading as far as it can go. */
function advance() {
  if (stage === 'deferring' && sheets.count === 0) runArrived(deferred);
  if (stage === 'deferring' && deferred.length === 0) {
    stage = 'fetching';
    fire('DOMContentLoaded', theDocument(), { bubbles: true });
  }
  if (stage !== 'fetching' || awaited > 0) return;
  stage = 'loaded';
  setReadyState('complete');
  fire('load', realm);
  fire('pageshow', realm, { bubbles: true, cancelable: true }, 'PageTransitionEvent');
  for (const callback of loading.waiting.splice(0)) callback();
}

function endParsing() {
  setReadyState('interactive');
  stage = 'deferring';
  advance();
}

/** A file arrives in a task of its own. @param {string} kind @param {() => void} arrive */
function fetchFile(kind, arrive) {
  awaited++;
  queueTask(kind, () => {
    arrive();
    awaited--;
    advance();
  });
}

/** @param {boolean} isInBody @param {() => void} announce fires its event */
function fetchBlockingSheet(isInBody, announce) {
  sheets.count++;
  sheets.pauseParser ||= isInBody;
  fetchFile('style sheet', () => {
    if (--sheets.count > 0) return announce();
    const { waiter } = sheets;
    Object.assign(sheets, { pauseParser: false, waiter: undefined });
    // In Chromium, the scripts that waited run before the sheet's event.
    if (waiter) return waiter(announce);
    for (const pending of deferred) pending.hasArrived ||= pending.isInline;
    advance();
    announce();
  });
}

/** @param {() => void} run @param {Resume} resume */
function resumeAfterSheets(run, resume) {
  if (sheets.count === 0) resume(run);
  else sheets.waiter = (announce) => resume(run, announce);
  return true;
}

/** Whether the parser must wait for a sheet in the body. @param {Resume} resume */
const pausesForSheet = (resume) => sheets.pauseParser && resumeAfterSheets(() => {}, resume);

/** @param {Impl | null} script for currentScript @param {() => void} run @param {boolean} isOutermost */
function execute(script, run, isOutermost) {
  const document = theDocument();
  const outer = document._currentScript;
  document._currentScript = script;
  try {
    run();
  } catch (error) {
    report(error);
  }
  if (isOutermost) checkpoint();
  document._currentScript = outer;
}

/** @param {Impl} script @param {string} message */
function failToFetch(script, message) {
  binding('stdio').writeLine(2, require('internal/excerpt').asText(message));
  fire('error', script);
}

/** The file: URL in an attribute. @param {Impl} element @param {string} name */
function urlIn(element, name) {
  const hasBase = theDocument().querySelector('base[href]') !== null;
  const reference = element.getAttributeNS(null, name);
  return places.fileUrlOf(hasBase ? places.parseUrl(reference, element.baseURI).href : reference);
}

/** @param {Impl} script */
function runFile(script) {
  let file;
  try {
    file = places.readSource(urlIn(script, 'src'));
  } catch (error) {
    const src = script.getAttributeNS(null, 'src');
    return failToFetch(script, `Failed to load the script ${src}: ${error.message}`);
  }
  execute(script, () => compileScript(file.source, file.name)(), true);
  fire('load', script);
}

/** @param {Impl} script */
function runAsModule(script) {
  const { externalModule, failedFetches, inlineModule, runModule } = modules();
  const isExternal = script.hasAttributeNS(null, 'src');
  try {
    const record = isExternal ? externalModule(urlIn(script, 'src')) : inlineModule(script);
    execute(null, () => runModule(record), true);
  } catch (error) {
    if (failedFetches.has(error)) return failToFetch(script, error.message);
    fromTheLoop(() => report(error));
  }
  if (isExternal) fire('load', script);
}

/** @param {Impl} script */
function runInline(script) {
  const { name, ...place } = places.placeOfScript(script);
  compileScript(script.text, name, { ...place, hostKey: places.pageFileUrl() })();
}

/** @param {Impl} script */
function kindOf(script) {
  const type = (script.getAttributeNS(null, 'type') ?? '').trim().toLowerCase();
  if (JAVASCRIPT.test(type)) return 'classic';
  return type === 'module' || type === 'importmap' ? type : undefined;
}

/** @param {Pending[]} queue @param {() => void} run @param {boolean} isInline */
function fetchInto(queue, run, isInline) {
  const pending = { run, hasArrived: false, isInline };
  queue.push(pending);
  fetchFile('script', () => {
    pending.hasArrived = true;
    runArrived(inOrder);
  });
}

/**
 * Runs a script, or sets it on its way.
 * @param {Impl} script
 * @param {{ isOutermost: boolean, resume: Resume }} [parser] if that has just met its end tag
 * @returns {boolean} whether the parser must wait for `resume`
 */
function start(script, parser) {
  const isExternal = script.hasAttributeNS(null, 'src');
  const kind = kindOf(script);
  if (script._alreadyStarted || !script.isConnected || !kind) return false;
  if (!isExternal && script.text === '') return (script._parserInserted = false);
  script._alreadyStarted = true;
  if (script._ownerDocument !== theDocument()) return false;
  if (kind === 'classic' && script.hasAttributeNS(null, 'nomodule')) return false;
  // Any script may call import().
  if (kind !== 'classic' || isExternal || script.text.includes('import')) modules();

  const isOutermost = parser?.isOutermost ?? false;
  const run = () => (kind === 'module' ? runAsModule(script) : runFile(script));
  const runText = () => execute(script, () => runInline(script), isOutermost);
  const isText = kind === 'classic' && !isExternal;
  if (kind === 'importmap') execute(null, () => modules().addImportMap(script.text), isOutermost);
  else if (isText && parser?.isOutermost && sheets.count > 0)
    return resumeAfterSheets(runText, parser.resume);
  else if (isText) runText();
  else if (isAsync(script)) fetchFile('script', run);
  else if (!parser) fetchInto(inOrder, run, !isExternal);
  else if (kind === 'module' || script.hasAttributeNS(null, 'defer'))
    fetchInto(deferred, run, !isExternal);
  else return block(run, parser.resume);
  return false;
}

/** @param {() => void} run @param {Resume} resume */
function block(run, resume) {
  fetchFile('script', () => resumeAfterSheets(run, resume));
  return true;
}

/** One that a script made is async until it is told otherwise. @param {Impl} script */
const isAsync = (script) =>
  script.hasAttributeNS(null, 'async') || !(script._parserInserted || script._isOrdered);

/** Takes the running of scripts from jsdom. */
function takeOverScripts() {
  const { prototype } = part('nodes/HTMLScriptElement-impl').implementation;
  /** @this {Impl} */
  function startIfInserted() {
    if (!this._parserInserted) start(this);
  }
  Object.assign(prototype, {
    _eval: startIfInserted,
    _fetchExternalScript: startIfInserted,
    _childTextContentChangeSteps: startIfInserted,
  });
  Object.defineProperty(realm.HTMLScriptElement.prototype, 'async', {
    configurable: true,
    enumerable: true,
    get() {
      return isAsync(implOf(this));
    },
    set(value) {
      implOf(this)._isOrdered = true;
      this.toggleAttribute('async', Boolean(value));
    },
  });
}

/** For a document that is made once the page has loaded. */
function skipLoading() {
  stage = 'loaded';
  theDocument()._currentDocumentReadiness = 'complete';
}

module.exports = {
  endParsing,
  fetchBlockingSheet,
  fetchFile,
  fire,
  pausesForSheet,
  skipLoading,
  start,
  takeOverScripts,
  urlIn,
};
