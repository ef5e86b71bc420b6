'use strict';
// Runs a linked graph of modules in the standard's order: dependencies first, each cycle as a unit,
// and a module that awaits holding up only those that import it.

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} Module */

let lastAsyncRank = 0;

/** @param {Module} record @param {unknown} error */
function fail(record, error) {
  if (record.status === 'evaluated') return;
  Object.assign(record, { status: 'evaluated', failure: { error }, asyncRank: 0 });
  record.completion?.reject(error);
  for (const parent of record.waitingParents) fail(parent, error);
}

/** @param {Module} record */
function succeed(record) {
  Object.assign(record, { status: 'evaluated', asyncRank: 0 });
  record.completion?.resolve();
}

/** Adds the modules that waited for nothing but this one. @param {Module} record @param {Module[]} ready */
function release(record, ready) {
  for (const parent of record.waitingParents) {
    if (parent.cycleRoot.failure || parent.failure || --parent.waitingFor > 0) continue;
    ready.push(parent);
    if (!parent.isAsync) release(parent, ready);
  }
  return ready;
}

/** @param {Module} record */
async function runAsync(record) {
  try {
    await record.execute();
  } catch (error) {
    return fail(record, error);
  }
  if (record.status === 'evaluated') return;
  succeed(record);
  for (const next of release(record, []).sort((a, b) => a.asyncRank - b.asyncRank)) {
    if (next.status === 'evaluated') continue;
    if (next.isAsync) runAsync(next);
    else runReleased(next);
  }
}

/** @param {Module} record */
function runReleased(record) {
  try {
    record.execute();
  } catch (error) {
    return fail(record, error);
  }
  succeed(record);
}

/** @param {Module} record @param {Module} dependency one that has been visited */
function dependOn(record, dependency) {
  const isInCycle = dependency.status === 'evaluating';
  const awaited = isInCycle ? dependency : dependency.cycleRoot;
  if (isInCycle) record.lowestIndex = Math.min(record.lowestIndex, dependency.lowestIndex);
  if (awaited.failure) throw awaited.failure.error;
  if (awaited.asyncRank === 0) return;
  record.waitingFor++;
  awaited.waitingParents.push(record);
}

/** Tarjan's search for cycles, running each module as it is left. @param {Module} record @param {Module[]} stack */
function visit(record, stack) {
  if (record.failure) throw record.failure.error;
  if (record.status !== 'linked') return;
  record.status = 'evaluating';
  record.index = record.lowestIndex = stack.length;
  stack.push(record);
  for (const dependency of new Set(record.dependencies)) {
    visit(dependency, stack);
    dependOn(record, dependency);
  }

  if (record.waitingFor > 0 || record.isAsync) record.asyncRank = ++lastAsyncRank;
  if (record.asyncRank === 0) record.execute();
  else if (record.waitingFor === 0) runAsync(record);

  if (record.lowestIndex < record.index) return;
  for (const member of stack.splice(record.index)) {
    member.status = member.asyncRank === 0 ? 'evaluated' : 'waiting';
    member.cycleRoot = record;
  }
}

/**
 * Throws what fails at once. Returns a promise if something awaits, and otherwise nothing.
 * @param {Module} record
 */
function evaluate(record) {
  const root = record.cycleRoot;
  /** @type {Module[]} */
  const stack = [];
  try {
    visit(root, stack);
  } catch (error) {
    for (const member of stack) Object.assign(member, { status: 'evaluated', failure: { error } });
    throw error;
  }
  if (root.status !== 'waiting') return undefined;
  return (root.completion ??= Promise.withResolvers()).promise;
}

module.exports = { evaluate };
