'use strict';
// Follows AVA, which has no public hooks, by its runner class and what a worker tells its parent.

const { Case, callIn, enterFile, failFile } = require('internal/runners/events');
const { hasMethods, observe, wrap } = require('internal/runners/wrap');

/** By the object behind `t.context`, which a test shares with its hooks alone.
 * @type {WeakMap<object, InstanceType<typeof Case>>} */
const cases = new WeakMap();

const FILE_FAILURES = ['uncaught-exception', 'unhandled-rejection', 'internal-error'];

/** An assertion keeps its values apart from its message, which may be empty. @param {any} error */
function explain(error) {
  if (!Array.isArray(error?.formattedDetails)) return error;
  /** @type {{ label: string, formatted: string }[]} */
  const details = error.formattedDetails;
  const lines = [error.message, ...details.flatMap(({ label, formatted }) => [label, formatted])];
  return { name: error.name, message: lines.filter(Boolean).join('\n') };
}

/** Acts before AVA goes on, and adds no step to its chain.
 * @template Value @param {Promise<Value>} promise @param {(value: Value) => void} act */
function whenDone(promise, act) {
  Promise.resolve(promise).then((value) => observe(() => act(value)), failFile);
  return promise;
}

/** @param {any} runner a prototype */
function followRunner(runner) {
  // The worker adds its listeners just before it loads the file.
  wrap(runner, 'on', (on, self, args) => {
    if (typeof self.file === 'string') enterFile(self.file);
    return on.apply(self, args);
  });
  wrap(runner, 'runTest', (runTest, self, args) => {
    const [task, context] = args;
    if (typeof task?.title !== 'string' || Object(context) !== context)
      return runTest.apply(self, args);
    const own = new Case([task.title]).begin();
    cases.set(context, own);
    return whenDone(/** @type {Promise<void>} */ (callIn(own, runTest, self, args)), () =>
      own.end(),
    );
  });
  wrap(runner, 'runSingle', (runSingle, self, args) =>
    whenDone(runSingle.apply(self, args), (/** @type {any} */ { passed, error }) => {
      const own = cases.get(args[0].contextRef);
      if (passed !== false) return;
      if (own) own.fail(explain(error));
      else failFile(explain(error));
    }),
  );
  wrap(runner, 'emit', (emit, self, args) => {
    const { type, title, skip, todo } = Object(args[1]);
    if (type === 'selected-test' && (skip || todo)) new Case([title]).begin().skip().end();
    return emit.apply(self, args);
  });
}

/** @param {any} exports of the runner's file, or of the channel's */
function adapt(exports) {
  const runner = exports?.default?.prototype;
  if (hasMethods(runner, 'on', 'emit', 'runTest', 'runSingle')) followRunner(runner);
  if (!hasMethods(exports, 'send')) return;
  wrap(exports, 'send', (send, self, args) => {
    if (FILE_FAILURES.includes(args[0]?.type)) failFile(args[0].err?.originalError ?? args[0].err);
    return send.apply(self, args);
  });
}

module.exports = { adapt };
