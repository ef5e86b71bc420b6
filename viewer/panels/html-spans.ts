import type { Span } from './highlight';

/** A comment, a script with its text, or another tag. What is left open runs to the end. */
const MARKUP =
  /(<!--[^]*?(?:-->|$))|(<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>)([^]*?)(?=<\/script\b|$)|<[/!]?[a-z](?:"[^"]*"|'[^']*'|[^<>"'])*>?/gi;
const TAG_PART = /(^<[/!]?[^\s/>]+|\/?>$)|("[^"]*"|'[^']*'|(?<==)[^\s>]+)|([^\s"'=/>]+)|[^]/g;

function* tagSpans(tag: string): Generator<Span> {
  for (const [text, bracket, value, name] of tag.matchAll(TAG_PART))
    yield { text, kind: bracket ? 'keyword' : value ? 'string' : name && 'function' };
}

/** Only for colours: the spans always add up to `html`, whatever a parser would make of it. */
export function* htmlSpans(html: string, scriptSpans: (code: string) => Span[]): Generator<Span> {
  let end = 0;
  for (const { 0: whole, 1: comment, 2: scriptTag, 3: code, index } of html.matchAll(MARKUP)) {
    yield { text: html.slice(end, index), kind: undefined };
    if (comment) yield { text: comment, kind: 'comment' };
    else yield* tagSpans(scriptTag ?? whole);
    if (code) yield* scriptSpans(code);
    end = index + whole.length;
  }
  yield { text: html.slice(end), kind: undefined };
}
