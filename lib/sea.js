'use strict';
// A program is never part of the executable.

const { codedError } = require('internal/errors');

function outsideExecutable() {
  const message = 'Operation cannot be invoked when not in a single-executable application';
  throw codedError(Error, 'ERR_NOT_IN_SINGLE_EXECUTABLE_APPLICATION', message);
}

module.exports = {
  isSea: () => false,
  getAsset: outsideExecutable,
  getRawAsset: outsideExecutable,
  getAssetAsBlob: outsideExecutable,
  getAssetKeys: outsideExecutable,
};
