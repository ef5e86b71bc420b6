// Joins lessons/lessons.json to the programs beside it, as viewer/play/protocol.ts has a Lesson.
import fs from 'node:fs';
import path from 'node:path';

const read = (name) => fs.readFileSync(new URL(`../lessons/${name}`, import.meta.url), 'utf8');

export const readLessons = () =>
  JSON.parse(read('lessons.json')).map(({ file, ...lesson }) => ({
    id: path.parse(file).name,
    syntax: file.endsWith('.html') ? 'html' : 'script',
    code: read(file),
    ...lesson,
  }));
