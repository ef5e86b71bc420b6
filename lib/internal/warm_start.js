'use strict';
// Loads modules in the process from which explore forks its runs, where there is no loop or clock yet.

const { isLoaded, renewBinding, requireBuiltin } = require('internal/builtins');

/** To load one of these reads what is a run's own, or changes how the rest of lib/ behaves, or
 * loads another that does. */
const OF_ONE_RUN = new RegExp(
  `^(${[
    'cluster|domain|repl|sys|test|worker_threads',
    'internal/(addons|addon_operations|child_process/parent|loader_hooks|repl|runners|test)',
    'internal/context/(async_hook|async_resource|promise_resources|rejecters|resources|settling)',
    'internal/events/async_resource',
    'internal/process/(env_files|start_options|stdin|stdio|time)',
    'internal/worker/inside',
  ].join('|')})(/|$)`,
);

/** @param {string[]} ids in the order in which a run began to load them */
function load(ids) {
  const later = ids.filter((id) => OF_ONE_RUN.test(id) && !isLoaded(id));
  for (const id of ids) if (!OF_ONE_RUN.test(id)) requireBuiltin(id);
  const early = later.find(isLoaded);
  if (early !== undefined) throw new Error(`${early} has loaded before its run`);
}

/** In each run, before the program. */
function resume() {
  renewBinding('clock');
  const { pid } = renewBinding('process');
  if (isLoaded('process')) Object.defineProperty(require('process'), 'pid', { value: pid });
}

module.exports = { load, resume };
