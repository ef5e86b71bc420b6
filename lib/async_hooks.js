'use strict';

const { whenContextsInUse } = require('internal/context/current');
const { AsyncLocalStorage } = require('internal/context/storage');
const { defineLazy } = require('internal/lazy');

const execution = () => require('internal/context/resources').execution();

whenContextsInUse(() => require('internal/context/causes').follow());

module.exports = {
  AsyncLocalStorage,
  /** @param {object} options */
  createHook: (options) => new (require('internal/context/async_hook').AsyncHook)(options),
  executionAsyncId: () => execution().id,
  triggerAsyncId: () => execution().triggerId,
  executionAsyncResource: () => execution().object,
};
defineLazy(
  module.exports,
  'asyncWrapProviders',
  () => require('internal/context/providers').asyncWrapProviders,
);
defineLazy(
  module.exports,
  'AsyncResource',
  () => require('internal/context/async_resource').AsyncResource,
);
