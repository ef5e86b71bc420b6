// One row for each ordering that rondo offers.
import { KINDS } from './generate.mjs';

/**
 * kinds: the steps that its programs may take
 * hooks: source that hands failures to the prelude's onUncaught, onUnhandled and onHandled
 * flags: what makes rondo follow this ordering
 */
export const PROFILES = {
  node26: {
    kinds: Object.keys(KINDS),
    hooks: `process.on('uncaughtException', onUncaught);
process.on('unhandledRejection', onUnhandled);
process.on('rejectionHandled', onHandled);`,
    flags: [],
  },
};
