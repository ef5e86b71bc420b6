'use strict';
// Windows paths, for programs that handle them on any host.

const {
  collapse,
  componentFunctions,
  countShared,
  joinNonEmpty,
  route,
} = require('internal/path/components');
const { validateString } = require('internal/validate');

const DRIVE = /^[a-z]:/i;
const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)[\\/]?/;
const RESERVED_DEVICE = /^(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9\xb9\xb2\xb3]):/i;

/** @param {number} code */
const isSeparator = (code) => code === 47 || code === 92;
/** @param {string} path */
const withBackslashes = (path) => path.replaceAll('/', '\\');
/** @param {string} path */
const driveLength = (path) => (DRIVE.test(path) ? 2 : 0);

/** @param {string} path */
function rootLength(path) {
  const drive = driveLength(path);
  return SHARE.exec(path)?.[0].length ?? drive + Number(isSeparator(path.charCodeAt(drive)));
}

/**
 * Parts a path into its device (a drive, a share or a namespace) and the rest.
 * @param {string} path
 */
function splitDevice(path) {
  const text = withBackslashes(path);
  const share = SHARE.exec(text);
  if (share === null) {
    const drive = driveLength(text);
    return { device: text.slice(0, drive), rooted: text[drive] === '\\', rest: text.slice(drive) };
  }
  const [whole, server, name] = share;
  if (server === '.' || server === '?') {
    return { device: `\\\\${server}`, rooted: true, rest: text.slice(4) };
  }
  return { device: `\\\\${server}\\${name}`, rooted: true, rest: text.slice(whole.length) };
}

/** Windows keeps a working folder for each drive, in the environment. @param {string} device */
function workingFolder(device) {
  const process = require('process');
  if (device === '') return process.cwd();
  const folder = process.env[`=${device}`] || process.cwd();
  const elsewhere = folder[2] === '\\' && folder.slice(0, 2).toLowerCase() !== device.toLowerCase();
  return elsewhere ? `${device}\\` : folder;
}

/** @param {...string} paths */
function resolve(...paths) {
  let device = '';
  let rooted = false;
  let rest = '';
  for (let i = paths.length - 1; i >= -1 && !(rooted && device !== ''); i--) {
    const path = i >= 0 ? paths[i] : workingFolder(device);
    validateString(path, `paths[${i}]`);
    const part = splitDevice(path);
    device ||= part.device;
    if (rooted || (part.device !== '' && part.device.toLowerCase() !== device.toLowerCase()))
      continue;
    rest = `${part.rest}\\${rest}`;
    rooted = part.rooted;
  }
  return `${device}${rooted ? '\\' : ''}${collapse(rest, '\\', !rooted)}` || '.';
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  let { device, rooted, rest } = splitDevice(path);
  const inNamespace = /^\\\\[.?]$/.test(device);
  const reserved = device === '' || inNamespace ? RESERVED_DEVICE.exec(rest)?.[0] : undefined;
  if (reserved !== undefined) {
    device = inNamespace ? `\\\\?\\${reserved}` : `.\\${reserved}`;
    rest = rest.slice(reserved.length);
  }
  let body = collapse(rest, '\\', !rooted);
  if (body === '' && !rooted) body = '.';
  if (body !== '' && isSeparator(path.charCodeAt(path.length - 1))) body += '\\';
  if (rooted) return `${device}\\${body}`;
  // Dropping components must not turn a relative path into one that names a device.
  const namesDevice = device === '' && (DRIVE.test(body) || /:(?:\\|$)/.test(rest));
  return namesDevice ? `.\\${body}` : device + body;
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return isSeparator(path.charCodeAt(driveLength(path)));
}

/** @param {...string} paths */
function join(...paths) {
  let joined = joinNonEmpty(paths, '\\');
  // Joining must not make a share of a path whose first piece names no server.
  const namesServer = /^[\\/]{2}[^\\/]/.test(paths.find(Boolean) ?? '');
  if (!namesServer) joined = joined.replace(/^[\\/]{2,}/, '\\');
  const hasReserved = joined.split('\\').some((name) => RESERVED_DEVICE.test(name));
  return hasReserved ? withBackslashes(joined) : normalize(joined);
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const target = resolve(to);
  const [start, goal] = [resolve(from), target].map((path) => path.split('\\').filter(Boolean));
  const fold = (/** @type {string} */ name) => name.toLowerCase();
  const shared = countShared(start.map(fold), goal.map(fold));
  if (shared === 0 && start.length > 0 && goal.length > 0) return target;
  return route(start, goal, shared).join('\\');
}

/** @param {string} path */
function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^.?]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

const win32 = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  ...componentFunctions({ sep: '\\', platform: 'win32', isSeparator, rootLength, driveLength }),
  sep: '\\',
  delimiter: ';',
};
Object.assign(win32, { win32, posix: require('path'), _makeLong: toNamespacedPath });

module.exports = win32;
