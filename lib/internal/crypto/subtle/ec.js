'use strict';
// ECDSA and ECDH, on the NIST curves.

const { materialOf } = require('internal/crypto/key_object');
const { hash } = require('internal/crypto/subtle/algorithms');
const { dataError, notSupported } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');
const { checkJwkAlg } = require('internal/crypto/subtle/keys');
const pairs = require('internal/crypto/subtle/pairs');

const CURVES = new Map([
  ['P-256', { opensslName: 'prime256v1', jwkAlg: 'ES256' }],
  ['P-384', { opensslName: 'secp384r1', jwkAlg: 'ES384' }],
  ['P-521', { opensslName: 'secp521r1', jwkAlg: 'ES512' }],
]);

/** @param {Subtle.KeyAlgorithm} params */
function curveOf({ namedCurve = '' }) {
  const curve = CURVES.get(namedCurve);
  if (!curve) throw notSupported('Unrecognized namedCurve');
  return curve;
}

/** @param {string} name @returns {Subtle.Dictionary} */
const onCurve = (name) => ({ name, required: { namedCurve: idl.string }, check: curveOf });
const keyParams = {
  generateKey: onCurve('EcKeyGenParams'),
  importKey: onCurve('EcKeyImportParams'),
};

/** @param {Subtle.Purpose} purpose */
const keysFor = (purpose) =>
  pairs.pairKeys({
    purpose,
    type: 'ec',
    kty: 'EC',
    members: () => ['crv', 'x', 'y'],
    generation: (params) => ({ namedCurve: curveOf(params).opensslName }),
    describe(params, material) {
      if (material.asymmetricKeyDetails.namedCurve !== curveOf(params).opensslName)
        throw dataError('Named curve mismatch');
      return { name: params.name, namedCurve: params.namedCurve };
    },
    checkJwk(params, jwk) {
      if (jwk.crv !== params.namedCurve)
        throw dataError('JWK "crv" does not match the requested algorithm');
      if (purpose === pairs.SIGNING) checkJwkAlg(jwk, [curveOf(params).jwkAlg]);
    },
    rawOptions: (params) => ({ namedCurve: curveOf(params).opensslName }),
    isSound(material) {
      const parts = materialOf(material);
      return parts?.type !== 'private' || binding('keys').isSoundPair(parts.box);
    },
  });

const signing = { name: 'EcdsaParams', required: { hash } };

/** @type {Record<string, Subtle.Algorithm>} */
module.exports = {
  ECDSA: {
    params: { ...keyParams, sign: signing, verify: signing },
    ...keysFor(pairs.SIGNING),
    ...pairs.signatures((params) => ({ digest: params.hash.name, dsaEncoding: 'ieee-p1363' })),
  },
  ECDH: {
    params: { ...keyParams, deriveBits: pairs.agreementParams },
    ...keysFor(pairs.AGREEING),
    ...pairs.agreement,
  },
};
