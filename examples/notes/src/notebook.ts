import { readFile, writeFile } from 'node:fs/promises';

export class Notebook {
  #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  async list(): Promise<string[]> {
    const text = await readFile(this.#file, 'utf8').catch(() => '[]');
    return JSON.parse(text);
  }

  // Two calls that overlap both read the old list, and the later write drops the other's note.
  async add(note: string): Promise<void> {
    const notes = await this.list();
    await writeFile(this.#file, JSON.stringify([...notes, note]));
  }
}
