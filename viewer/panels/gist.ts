import type { Actor, Item } from '../trace/recording';
import { clip } from '../words/format';
import { linesOf } from './highlight';

const LONGEST_GIST = 60;

/** For a callback with no name, its first statement, as far as that goes on one line, or what it logs. */
export function gistOf({ files }: Actor, { name, callback, is }: Item) {
  const at = callback?.firstStatement;
  const file = at && files.get(at[0]);
  if (name || !file || is === 'main' || is === 'handle') return undefined;
  let gist = '';
  let offset = 0;
  let depth = 0;
  for (const { text, kind } of linesOf(file)[at[1] - 1] ?? []) {
    offset += text.length;
    if (offset < at[2]) continue;
    if (/^[([{]$/.test(text)) depth++;
    if (/^[)\]}]$/.test(text)) depth--;
    const isOver = depth < 0 || (depth === 0 && /^[,;]$/.test(text)) || kind === 'comment';
    if (isOver || gist.length > LONGEST_GIST) break;
    gist += text;
  }
  return clip(gist.trim().replace(/^console\.log\((.+)\)$/, '$1'), LONGEST_GIST);
}
