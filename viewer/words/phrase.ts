/** Plain text at the even indices, and between them what is to stand out. */
export type Phrase = string[];

export function say(texts: TemplateStringsArray, ...values: (string | number)[]): Phrase {
  return texts.flatMap((text, index) => (index === 0 ? text : [`${values[index - 1]}`, text]));
}

export const joined = (first: Phrase, second: Phrase): Phrase => [
  ...first.slice(0, -1),
  (first.at(-1) ?? '') + second[0],
  ...second.slice(1),
];

const JAPANESE = '[\\u3000-\\u9fff\\uff00-\\uffef]';
const BEGINS_JAPANESE = new RegExp(`^ ?${JAPANESE}`);
const ENDS_JAPANESE = new RegExp(`${JAPANESE} ?$`);

/** Japanese sets a space beside a Latin word only, and a value may be either. */
export function sayTight(texts: TemplateStringsArray, ...values: (string | number)[]): Phrase {
  return say(texts, ...values).map((part, index, parts) => {
    if (index % 2) return part;
    const joinsBefore = ENDS_JAPANESE.test(parts[index - 1] ?? '') && BEGINS_JAPANESE.test(part);
    const joinsAfter = ENDS_JAPANESE.test(part) && BEGINS_JAPANESE.test(parts[index + 1] ?? '');
    const rest = joinsBefore ? part.trimStart() : part;
    return joinsAfter ? rest.trimEnd() : rest;
  });
}

export const tight = (...parts: Parameters<typeof say>) => sayTight(...parts).join('');
