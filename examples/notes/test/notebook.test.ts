import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, expect, test } from 'vitest';
import { Notebook } from '../src/notebook.js';

let notebook: Notebook;

beforeEach(() => {
  const folder = mkdtempSync(join(tmpdir(), 'notes-'));
  notebook = new Notebook(join(folder, 'notes.json'));
  return () => rmSync(folder, { recursive: true });
});

test('starts empty', async () => {
  expect(await notebook.list()).toEqual([]);
});

test('keeps notes in order', async () => {
  await notebook.add('tea');
  await notebook.add('milk');
  expect(await notebook.list()).toEqual(['tea', 'milk']);
});

test('takes notes from two people', async () => {
  await Promise.all([notebook.add('tea'), sleep(50).then(() => notebook.add('milk'))]);
  expect(await notebook.list()).toHaveLength(2);
});
