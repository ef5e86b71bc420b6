'use strict';
// What this build of rondo contains, in the terms in which programs ask Node.

const { publicIds, requireBuiltin } = require('internal/builtins');
const { validateString } = require('internal/validate');

const { arch } = binding('process');
const hasTls = publicIds().includes('tls');

/** Packages test this name to learn whether Node's API is there. */
const release = { name: 'node' };

const config = Object.freeze({
  target_defaults: Object.freeze({ default_configuration: 'Release' }),
  variables: Object.freeze({
    host_arch: arch,
    target_arch: arch,
    node_shared_openssl: true,
    v8_enable_i18n_support: 1,
  }),
});

const features = {
  inspector: false,
  debug: false,
  uv: true,
  ipv6: true,
  tls_alpn: hasTls,
  tls_sni: hasTls,
  tls_ocsp: false,
  tls: hasTls,
  openssl_is_boringssl: false,
  cached_builtins: false,
  require_module: !binding('startup').flags['no-require-module'],
  dtls: false,
  quic: false,
  typescript: require('internal/source/typescript').stripsTypes && 'strip',
};

/** @param {string} id */
function getBuiltinModule(id) {
  validateString(id, 'id');
  return requireBuiltin('module').isBuiltin(id)
    ? requireBuiltin(id.replace(/^node:/, ''))
    : undefined;
}

module.exports = { config, features, getBuiltinModule, release };
