'use strict';
// Ed25519, Ed448, X25519 and X448: what JOSE calls octet key pairs.

const { dataError, notSupported } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');
const { checkJwkAlg } = require('internal/crypto/subtle/keys');
const pairs = require('internal/crypto/subtle/pairs');

/** @param {string} name @param {Subtle.Purpose} purpose */
function keysOn(name, purpose) {
  const algs = purpose === pairs.SIGNING ? [name, 'EdDSA'] : [];
  return pairs.pairKeys({
    purpose,
    type: name.toLowerCase(),
    kty: 'OKP',
    members: () => ['crv', 'x'],
    describe: () => ({ name }),
    checkJwk(_params, jwk) {
      if (jwk.crv !== name) throw dataError('JWK "crv" Parameter and algorithm name mismatch');
      checkJwkAlg(jwk, algs);
    },
    jwkAlg: () => algs[0],
    rawOptions: () => ({}),
  });
}

/** @param {string} name */
const edwards = (name) => ({ ...keysOn(name, pairs.SIGNING), ...pairs.signatures(() => ({})) });

/** @param {string} name */
const montgomery = (name) => ({
  ...keysOn(name, pairs.AGREEING),
  params: { deriveBits: pairs.agreementParams },
  ...pairs.agreement,
});

/** @type {Subtle.Dictionary} */
const ed448Params = {
  name: 'Ed448Params',
  optional: { context: idl.bytes },
  check({ context }) {
    if (context?.length)
      throw notSupported('rondo does not implement an Ed448 context, which needs OpenSSL 3.2');
  },
};

module.exports = {
  Ed25519: edwards('Ed25519'),
  Ed448: {
    ...edwards('Ed448'),
    params: { sign: ed448Params, verify: ed448Params },
    isExperimental: true,
  },
  X25519: montgomery('X25519'),
  X448: { ...montgomery('X448'), isExperimental: true },
};
