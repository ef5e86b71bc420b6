'use strict';
// Runs what the command line names.

const { args, flags, isForked, isWorker } = binding('startup');
const { Module } = require('internal/modules/commonjs');
const { resolvePath } = require('internal/modules/files');

/** @param {string} name */
const isStartOption = (name) =>
  /^(title|tls-|trace-(e|sync)|disable-proto|openssl-legacy|no-experimental-|harmony|pending-|use-openssl)/.test(
    name,
  );

function hasStartOption() {
  for (const name in flags) if (isStartOption(name)) return true;
  return false;
}

const usesEnvProxy = () =>
  !flags['no-use-env-proxy'] &&
  (flags['use-env-proxy'] || binding('environment').get('NODE_USE_ENV_PROXY') === '1');

function runMain() {
  if (isWorker) require('internal/worker/inside').setUp();
  else if (flags['env-file'] || flags['env-file-if-exists'])
    require('internal/process/env_files').loadEnvFiles();
  // `-p CODE` is short for `-p -e CODE`.
  if (typeof flags.print === 'string') flags.eval ??= flags.print;
  if (isForked && !isWorker) require('internal/child_process/parent').connectToParent();
  if (hasStartOption()) require('internal/process/start_options').applyStartOptions();
  if (flags['expose-gc']) require('internal/collector').offerCollector(globalThis);
  if (usesEnvProxy()) require('internal/http/global_proxy').setGlobalProxyFromEnv();
  if (flags.require) Module._preloadModules(flags.require);
  if (flags.loader) (flags['experimental-loader'] ??= []).push(...flags.loader);
  if (flags['experimental-loader'])
    require('internal/loader_hooks/register').registerFromOptions(flags['experimental-loader']);
  if (flags.import) require('internal/esm/loader').preload(flags.import, runProgram);
  else runProgram();
}

function runProgram() {
  if (isWorker) return require('internal/worker/inside').run();
  if (flags.play) return require('internal/play/command').runCommand();
  if (flags.test) return require('internal/test/run').runCommand();
  const hasCode = flags.eval !== undefined;
  const hasFile = !hasCode && args.length > 0 && args[0] !== '-';
  if (hasFile && !flags.check) return Module.runMain(resolvePath(args[0]));

  const { checkFile, runCode, runInput, runRepl } = require('internal/modules/evaluate');
  if (hasFile) checkFile(resolvePath(args[0]));
  else if (hasCode) runCode(flags.eval, '[eval]');
  else if (!flags.interactive) runInput();
  if (flags.interactive && !hasFile) runRepl();
}

module.exports = { runMain };
