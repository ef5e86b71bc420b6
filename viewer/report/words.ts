import { count, duration, printable } from '../words/format';
import { picture, type Mention, type Place, type Report } from './data';

export const time = (ms: number) => (ms ? duration(Math.round(ms * 1000)) : '0 ms');

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export function placeName({ file, line }: Place) {
  if (file === null) return '';
  const folder = `${picture.folder}/`;
  return printable(`${file.startsWith(folder) ? file.slice(folder.length) : file}:${line}`);
}

export const sourceName = ({ kind, detail }: Mention) =>
  printable(`${kind ?? 'something unknown'}${detail ? ` (${detail})` : ''}`);

export function mentionName(source: Mention) {
  const times = source.count > 1 ? `${count(source.count)} × ` : '';
  return `${times}${sourceName(source)}${source.file ? ` from ${placeName(source)}` : ''}`;
}

export const timedMentionName = (source: Mention) =>
  `${source.ms ? `${time(source.ms)}: ` : ''}${mentionName(source)}`;

export function verdict({ findings: { length } }: Report) {
  return `${length || 'No'} finding${length === 1 ? '' : 's'}`;
}

export function ending({ ending, status, signal, summary }: Report) {
  const how = {
    finished: `ended with status ${status}`,
    exit: `ended with status ${status}`,
    signal: `was stopped by ${signal}`,
    timeout: 'was stopped by --timeout',
    running: 'was still running',
  };
  return `The program ${how[ending]} after ${time(summary.ms)}.`;
}
