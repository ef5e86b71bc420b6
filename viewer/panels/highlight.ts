import jsTokens, { type Token } from 'js-tokens';
import type { SourceFile } from '../trace/recording';
import { htmlSpans } from './html-spans';

type Text = Pick<SourceFile, 'path' | 'text'>;

export interface Span {
  text: string;
  /** Its class in the style sheet. */
  kind: string | undefined;
}

const LINE_BREAK = /[\n\r\u2028\u2029]/;
/** A longer file is shown plain, as colouring it would be felt as a pause. */
const LONGEST_TEXT = 300_000;

const KEYWORDS = new Set(
  `async await break case catch class const continue debugger default delete do else export extends
  finally for function if import in instanceof let new of return static super switch this throw try
  typeof using var void while with yield`.split(/\s+/),
);
/** These are ordinary names too, so each counts only where another name follows it. */
const TYPESCRIPT_KEYWORDS = new Set(
  `abstract as asserts declare enum implements infer interface is keyof namespace override private
  protected public readonly satisfies type`.split(/\s+/),
);
const TYPES = new Set('any bigint boolean never number object string symbol unknown'.split(' '));
const BEFORE_TYPE = new Set([':', '<', '|', '&', 'as', 'is', 'extends', 'satisfies', 'readonly']);
const LITERALS = new Set(['true', 'false', 'null', 'undefined', 'NaN', 'Infinity']);

function kindOf({ type, value }: Token, before?: Token, after?: Token) {
  if (type.endsWith('Comment')) return 'comment';
  if (/String|Template|Regular/.test(type)) return 'string';
  if (type === 'NumericLiteral' || LITERALS.has(value)) return 'number';
  if (type !== 'IdentifierName') return undefined;
  if (KEYWORDS.has(value) && before?.value !== '.') return 'keyword';
  return after?.value === '(' ? 'function' : undefined;
}

/** Its neighbours are the nearest tokens that are not blank. */
function isTypeScriptKeyword({ type, value }: Token, before?: Token, after?: Token) {
  if (type !== 'IdentifierName' || before?.value === '.') return false;
  if (TYPES.has(value)) return BEFORE_TYPE.has(before?.value ?? '') || after?.value === '>';
  if (!TYPESCRIPT_KEYWORDS.has(value)) return false;
  return after?.value === '{' || /Identifier|StringLiteral/.test(after?.type ?? '');
}

function scriptSpans(code: string, isTypeScript = false) {
  return [...jsTokens(code)].map((token, index, tokens): Span => {
    const near = (step: number) =>
      tokens[index + (tokens[index + step]?.type === 'WhiteSpace' ? 2 * step : step)];
    const kind =
      isTypeScript && isTypeScriptKeyword(token, near(-1), near(1))
        ? 'keyword'
        : kindOf(token, tokens[index - 1], tokens[index + 1]);
    return { text: token.value, kind };
  });
}

function spansOf(text: string, path: string): Iterable<Span> {
  if (text.length > LONGEST_TEXT) return [{ text, kind: undefined }];
  if (/\.html?$/i.test(path)) return htmlSpans(text, scriptSpans);
  return scriptSpans(text, /\.[cm]?tsx?$/.test(path));
}

function highlight({ text: source = '', path }: Text): Span[][] {
  const lines: Span[][] = [[]];
  // A CR and its LF must not fall into two spans.
  for (const { text, kind } of spansOf(source.replaceAll('\r\n', '\n').replace(/\n$/, ''), path)) {
    text.split(LINE_BREAK).forEach((part, breaks) => {
      if (breaks > 0) lines.push([]);
      if (part) lines.at(-1)!.push({ text: part, kind });
    });
  }
  return lines;
}

const highlighted = new WeakMap<Text, Span[][]>();

/** The lines of a JavaScript, TypeScript or HTML file, each as coloured spans. */
export function linesOf(file: Text) {
  if (!highlighted.has(file)) highlighted.set(file, highlight(file));
  return highlighted.get(file)!;
}
