'use strict';
// The types of record, and the shapes in which programs get them.

/** Each type's number, then its fields in the order of src/bindings/dns/answers.c. */
const TYPES = /** @satisfies {Record<string, [number, ...string[]]>} */ ({
  A: [1, 'address'],
  AAAA: [28, 'address'],
  CNAME: [5, 'value'],
  MX: [15, 'priority', 'exchange'],
  NS: [2, 'value'],
  TXT: [16, 'entries'],
  SRV: [33, 'priority', 'weight', 'port', 'name'],
  PTR: [12, 'value'],
  NAPTR: [35, 'order', 'preference', 'flags', 'service', 'regexp', 'replacement'],
  SOA: [6, 'nsname', 'hostmaster', 'serial', 'refresh', 'retry', 'expire', 'minttl'],
  TLSA: [52, 'certUsage', 'selector', 'match', 'data'],
  CAA: [257],
  ANY: [255],
});

/** @typedef {keyof typeof TYPES} RecordType */

/** @param {RecordType} type @param {DnsAnswer} answer @returns {Record<string, DnsField>} */
function toObject(type, [, ttl, ...values]) {
  if (type === 'CAA') return { critical: values[0], type, [String(values[1])]: values[2] };
  const record = Object.fromEntries(values.map((value, i) => [TYPES[type][i + 1], value]));
  if (type === 'A' || type === 'AAAA') return { ...record, ttl };
  // The order in which Node prints them.
  if (type === 'MX') return { exchange: record.exchange, ...record };
  if (type === 'SRV') return { name: record.name, port: record.port, ...record };
  if (type !== 'NAPTR') return record;
  const { order, preference, ...texts } = record;
  return { ...texts, order, preference };
}

/** @param {RecordType} type @param {DnsAnswer[]} answers */
const recordsOf = (type, answers) =>
  answers.filter(([number]) => number === TYPES[type][0]).map((answer) => toObject(type, answer));

/**
 * @param {RecordType} type @param {DnsAnswer[]} answers @param {boolean} hasTtl
 * @returns {unknown[]} empty if none is of that type
 */
function shapeAnswers(type, answers, hasTtl) {
  if (type === 'ANY') {
    return /** @type {RecordType[]} */ (Object.keys(TYPES)).flatMap((each) =>
      recordsOf(each, answers).map((record) => ({ ...record, type: each })),
    );
  }
  const records = recordsOf(type, answers);
  if (type === 'MX' || type === 'SRV') return records.map((record) => ({ ...record, type }));
  if (type === 'NAPTR' || type === 'SOA') {
    return records.map((record) => ({ ...record, type: undefined }));
  }
  if (hasTtl && (type === 'A' || type === 'AAAA')) {
    // An address is good for no longer than the aliases that lead to it.
    const limits = answers.filter(([number]) => number === TYPES.CNAME[0]).map(([, ttl]) => ttl);
    return records.map(({ address, ttl }) => ({ address, ttl: Math.min(Number(ttl), ...limits) }));
  }
  const [, ...fields] = TYPES[type];
  return fields.length === 1 ? records.map((record) => record[fields[0]]) : records;
}

module.exports = { TYPES, shapeAnswers };
