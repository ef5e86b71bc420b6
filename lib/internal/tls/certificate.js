'use strict';
// Certificates as programs see them, and whether one is for a host.

const { codedError } = require('internal/errors');
const { isIP } = require('internal/net/ip');

/** Node's codes, by OpenSSL's number for the fault less two. */
const FAULTS = `
  UNABLE_TO_GET_ISSUER_CERT UNABLE_TO_GET_CRL UNABLE_TO_DECRYPT_CERT_SIGNATURE
  UNABLE_TO_DECRYPT_CRL_SIGNATURE UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY CERT_SIGNATURE_FAILURE
  CRL_SIGNATURE_FAILURE CERT_NOT_YET_VALID CERT_HAS_EXPIRED CRL_NOT_YET_VALID CRL_HAS_EXPIRED
  ERROR_IN_CERT_NOT_BEFORE_FIELD ERROR_IN_CERT_NOT_AFTER_FIELD ERROR_IN_CRL_LAST_UPDATE_FIELD
  ERROR_IN_CRL_NEXT_UPDATE_FIELD OUT_OF_MEM DEPTH_ZERO_SELF_SIGNED_CERT SELF_SIGNED_CERT_IN_CHAIN
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY UNABLE_TO_VERIFY_LEAF_SIGNATURE CERT_CHAIN_TOO_LONG
  CERT_REVOKED UNSPECIFIED PATH_LENGTH_EXCEEDED INVALID_PURPOSE CERT_UNTRUSTED CERT_REJECTED`
  .trim()
  .split(/\s+/);
const INVALID_CA = 79;

/** @param {SessionFacts} facts */
function faultError({ fault, faultText }) {
  if (fault === 0) return null;
  const code = fault === INVALID_CA ? 'INVALID_CA' : (FAULTS[fault - 2] ?? 'UNSPECIFIED');
  return Object.assign(new Error(faultText), { code });
}

/** @param {Box | undefined} box @returns {any} */
const certificateObject = (box) =>
  box ? require('internal/crypto/x509_text').legacyObject(binding('x509').describe(box)) : {};

/** Links each certificate to its issuer, and a root to itself. @param {(depth: number) => Box | undefined} at */
function certificateChain(at) {
  const leaf = certificateObject(at(0));
  let last = leaf;
  for (let depth = 1, box; (box = at(depth)); depth++) {
    last = last.issuerCertificate = certificateObject(box);
  }
  if (last.raw && JSON.stringify(last.subject) === JSON.stringify(last.issuer))
    last.issuerCertificate = last;
  return leaf;
}

/** Only ASCII is folded, as other letters can fold into it. @param {string} name */
const labelsOf = (name) =>
  name
    .replace(/\.$/, '')
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .split('.');

/** One wildcard may stand within the first label, of a name with at least three. @param {string} host @param {string} pattern */
function matchesName(host, pattern) {
  const [label, ...domain] = labelsOf(host);
  const wanted = labelsOf(pattern);
  if (wanted.some((part) => !/^[!-~]+$/.test(part))) return false;
  if (domain.join('.') !== wanted.slice(1).join('.') || domain.length !== wanted.length - 1)
    return false;
  const [start, end, ...more] = wanted[0].split('*');
  if (end === undefined || wanted[0].includes('xn--')) return label === wanted[0];
  const hasRoom = label.length >= start.length + end.length;
  return (
    more.length === 0 &&
    domain.length >= 2 &&
    hasRoom &&
    label.startsWith(start) &&
    label.endsWith(end)
  );
}

/** @param {string} ip */
function canonicalAddress(ip) {
  if (isIP(ip) !== 6) return ip;
  const { SocketAddress } = require('internal/net/socket_address');
  return new SocketAddress({ address: ip, family: 'ipv6' }).address;
}

/** @param {string} host @param {any} certificate @returns {string | undefined} */
function mismatchOf(host, { subject, subjectaltname = '' }) {
  /** @param {string} kind @returns {string[]} */
  const namesOf = (kind) =>
    `${subjectaltname}`
      .split(', ')
      .flatMap((name) => (name.startsWith(kind) ? name.slice(kind.length) : []));
  if (isIP(host)) {
    const addresses = namesOf('IP Address:').filter(isIP).map(canonicalAddress);
    if (addresses.includes(canonicalAddress(host))) return undefined;
    return `IP: ${host} is not in the cert's list: ${addresses.join(', ')}`;
  }
  const altNames = namesOf('DNS:');
  const names = altNames.length > 0 ? altNames : [subject?.CN ?? []].flat();
  if (names.some((name) => matchesName(host, name))) return undefined;
  if (altNames.length > 0) return `Host: ${host}. is not in the cert's altnames: ${subjectaltname}`;
  return names.length > 0
    ? `Host: ${host}. is not cert's CN: ${subject.CN}`
    : 'Cert does not contain a DNS name';
}

/** @param {string} hostname @param {any} cert */
function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, '');
  const reason = mismatchOf(host, cert);
  if (reason === undefined) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  return codedError(Error, 'ERR_TLS_CERT_ALTNAME_INVALID', message, { reason, host, cert });
}

module.exports = { certificateChain, certificateObject, checkServerIdentity, faultError };
