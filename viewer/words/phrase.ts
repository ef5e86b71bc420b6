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
