// Prints src/trace/format.mjs as the C header trace_format.h.
import { EVENTS, HEADER, SUBJECT, TERMS, VERSION } from '../src/trace/format.mjs';

const constant = (...words) =>
  ['trace', ...words]
    .join('_')
    .replace(/(?=[A-Z])|-/g, '_')
    .toUpperCase();
const enumOf = (type, constants) => `typedef enum { ${constants.join(', ')} } trace_${type};`;

function fieldOf([key, type]) {
  const terms = TERMS[type]?.map((term) => `"${term}", `).join('');
  const rest = terms
    ? `FIELD_TERM, (const char *const[]){${terms}0}`
    : `FIELD_${type.toUpperCase()}, 0`;
  return `{"${key.replace('?', '')}", ${key.endsWith('?')}, ${rest}}, `;
}

const shapes = Object.entries({ header: HEADER, ...EVENTS });
const listOf = (fields) => `{${Object.entries(fields).map(fieldOf).join('')}{0}}`;
const shapeOf = ([name, fields]) => `{"${name}", (const field[])${listOf(fields)}}`;

console.log(`/* Made from src/trace/format.mjs. UNKNOWN is what a later rondo added. */
#pragma once
enum { TRACE_VERSION = ${VERSION} };
${enumOf('kind', [...shapes.map(([name]) => constant(name)), 'TRACE_UNKNOWN'])}
${Object.entries(TERMS)
  .map(([type, terms]) =>
    enumOf(
      type,
      ['unknown', ...terms].map((term) => constant(type, term)),
    ),
  )
  .join('\n')}
#define TRACE_SUBJECT_FIELDS ${listOf(SUBJECT)}
#define TRACE_SHAPES ${shapes.map(shapeOf).join(', \\\n    ')}`);
