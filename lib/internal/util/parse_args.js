'use strict';
// util.parseArgs: arguments become tokens, and tokens become values.

const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const {
  validateArray,
  validateBoolean,
  validateObject,
  validateString,
} = require('internal/validate');

/** @typedef {{ type: string, short?: string, multiple?: boolean, default?: unknown }} Option */
/** @typedef {Map<string, Option>} Options */
/** @typedef {{ kind: string, index: number, [key: string]: any }} Token */
/** @typedef {{ options: Options, allowPositionals: boolean, allowNegative: boolean }} Rules */

/** Inherited properties are no part of a configuration. @param {object} object @returns {any} */
const ownPart = (object) => ({ __proto__: null, ...object });

/** @param {string} code @param {string} message */
const usageError = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** @param {string} name @param {object} given @returns {Option} */
function readOption(name, given) {
  const path = `options.${name}`;
  validateObject(given, path);
  const option = ownPart(given);
  const { type, short, multiple } = option;
  if (type !== 'string' && type !== 'boolean')
    throw invalidArgType(`${path}.type`, "('string|boolean')", type);
  if ('short' in option) validateString(short, `${path}.short`);
  if ('short' in option && short.length !== 1)
    throw invalidArgValue(`${path}.short`, short, 'must be a single character');
  if ('multiple' in option) validateBoolean(multiple, `${path}.multiple`);
  if (option.default === undefined) return option;
  const validateValue = type === 'string' ? validateString : validateBoolean;
  (multiple ? validateArray : validateValue)(option.default, `${path}.default`);
  if (multiple)
    for (const [at, value] of option.default.entries())
      validateValue(value, `${path}.default[${at}]`);
  return option;
}

/** @param {string[]} args @param {Options} options */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  let next = 0;
  const takesValue = (/** @type {string} */ name) => options.get(name)?.type === 'string';
  /** @param {number} index @param {string} name @param {string} rawName @param {string} [inline] */
  const addOption = (index, name, rawName, inline) => {
    const value = inline ?? (takesValue(name) && next < args.length ? args[next++] : undefined);
    const inlineValue = value === undefined ? undefined : inline !== undefined;
    tokens.push({ kind: 'option', name, rawName, index, value, inlineValue });
  };
  /** @param {number} index @param {string} group */
  const addShortOptions = (index, group) => {
    for (let at = 1; at < group.length; at++) {
      const name = [...options].find(([, { short }]) => short === group[at])?.[0] ?? group[at];
      const inline = (takesValue(name) && group.slice(at + 1)) || undefined;
      addOption(index, name, `-${group[at]}`, inline);
      if (inline) return;
    }
  };
  let isTerminated = false;
  while (next < args.length) {
    const index = next++;
    const arg = args[index];
    if (isTerminated || arg.length < 2 || arg[0] !== '-') {
      tokens.push({ kind: 'positional', index, value: arg });
    } else if (arg === '--') {
      tokens.push({ kind: 'option-terminator', index });
      isTerminated = true;
    } else if (arg[1] !== '-') {
      addShortOptions(index, arg);
    } else {
      const equals = arg.indexOf('=', 3);
      const rawName = equals < 0 ? arg : arg.slice(0, equals);
      addOption(index, rawName.slice(2), rawName, equals < 0 ? undefined : arg.slice(equals + 1));
    }
  }
  return tokens;
}

/** @param {Token} token @param {Rules} rules */
function checkOption(
  { name, rawName, value, inlineValue },
  { options, allowNegative, allowPositionals },
) {
  const positive = allowNegative && !options.has(name) ? name.replace(/^no-/, '') : name;
  const option = options.get(positive);
  if (!option || (positive !== name && option.type !== 'boolean')) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw usageError(
      'UNKNOWN_OPTION',
      `Unknown option '${rawName}'${allowPositionals ? hint : ''}`,
    );
  }
  const spelling = `${option.short ? `-${option.short}, ` : ''}--${positive}`;
  const invalid = (/** @type {string} */ message) => usageError('INVALID_OPTION_VALUE', message);
  if (option.type === 'boolean') {
    if (value !== undefined) throw invalid(`Option '${spelling}' does not take an argument`);
  } else if (typeof value !== 'string') {
    throw invalid(`Option '${spelling} <value>' argument missing`);
  } else if (!inlineValue && value.length > 1 && value[0] === '-') {
    const shortForm = rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`;
    throw invalid(
      `Option '${rawName}' argument is ambiguous.\n` +
        `Did you forget to specify the option argument for '${rawName}'?\n` +
        `To specify an option argument starting with a dash use '--${name}=-XYZ'${shortForm}.`,
    );
  }
}

/** @param {Record<string, any>} values @param {Token} token @param {Rules} rules */
function store(values, token, { options, allowNegative }) {
  const isNegated = allowNegative && token.value === undefined && token.name.startsWith('no-');
  if (isNegated) token.name = token.name.slice('no-'.length);
  const { name, value = !isNegated } = token;
  if (name === '__proto__') return;
  if (options.get(name)?.multiple) (values[name] ??= []).push(value);
  else values[name] = value;
}

function programArgs() {
  const process = require('process');
  const hasNoFile = ['-e', '--eval', '-p', '--print'].some((flag) =>
    process.execArgv.includes(flag),
  );
  return process.argv.slice(hasNoFile ? 1 : 2);
}

/** @param {object} [given] */
function parseArgs(given = {}) {
  const config = ownPart(given);
  /** @param {string} name @param {boolean} otherwise @returns {boolean} */
  const flag = (name, otherwise) => {
    validateBoolean(config[name] ?? otherwise, name);
    return config[name] ?? otherwise;
  };
  const args = config.args ?? programArgs();
  validateArray(args, 'args');
  const strict = flag('strict', true);
  const allowPositionals = flag('allowPositionals', !strict);
  const wantsTokens = flag('tokens', false);
  validateObject(config.options ?? {}, 'options');
  const options = new Map(
    Object.entries(config.options ?? {}).map(([name, option]) => [name, readOption(name, option)]),
  );
  const rules = { options, allowPositionals, allowNegative: flag('allowNegative', false) };

  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'option') {
      if (strict) checkOption(token, rules);
      store(values, token, rules);
    } else if (token.kind === 'positional') {
      const complaint = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!allowPositionals) throw usageError('UNEXPECTED_POSITIONAL', complaint);
      positionals.push(token.value);
    }
  }
  for (const [name, option] of options) {
    if (option.default !== undefined && name !== '__proto__') values[name] ??= option.default;
  }
  return wantsTokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
