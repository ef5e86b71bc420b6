// Figures and names, which read the same in every language.
import type { Place } from '../trace/events';
import type { Actor, Item, Test } from '../trace/recording';
import type { Words } from './english';

const GROUPED = new Intl.NumberFormat('en');
const ROUNDED = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const count = (number: number) => GROUPED.format(number);

export function duration(us: number) {
  if (us < 1e3) return `${us} µs`;
  return us < 1e6 ? `${ROUNDED.format(us / 1e3)} ms` : `${ROUNDED.format(us / 1e6)} s`;
}

export const megabytes = (bytes: number) => `${ROUNDED.format(bytes / 2 ** 20)} MiB`;

export const clip = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** Drops a terminal's colours, and shows other control characters as their symbols. */
export const printable = (text: string) =>
  text
    .replace(/\x1b\[[\d;]*m|\r$/g, '')
    .replace(/[\0-\x08\x0b-\x1f]/g, (sign) => String.fromCharCode(0x2400 + sign.charCodeAt(0)));

export const baseName = (path: string) => path.replace(/^.*\//s, '');

export const testName = ({ name, file }: Pick<Test, 'file'> & { name?: string | undefined }) =>
  printable(clip(name ?? baseName(file), 120));

export const placeName = ({ files }: Actor, [file, line]: Place) =>
  `${files.get(file)?.name ?? '?'}:${line}`;

/** In a sentence, a bare "then" would be read as a word of it. */
export function itemName({ kind, kindName, name }: Item, { names }: Words) {
  if (kind === 'then') return `.then(${clip(name ?? '', 40)})`;
  const said = names.kind(kindName);
  return clip(name ? `${said} (${name})` : said, 48);
}

export function loopName(loop: string) {
  if (loop === 'node') return 'Node 26';
  return loop === 'node10' ? 'Node 10' : loop;
}
