/** Plain text at the even indices, and between them what is to stand out. */
export type Phrase = string[];

export function say(texts: TemplateStringsArray, ...values: (string | number)[]): Phrase {
  return texts.flatMap((text, index) => (index === 0 ? text : [`${values[index - 1]}`, text]));
}
