import type { SourceFile } from './recording';

const ending = (path: string, parts: number) => path.split('/').slice(-parts).join('/');

/** Gives files of one name as many of their folders as it takes to tell them apart. */
export function tellApart(files: SourceFile[]) {
  const pathsByName = new Map<string, Set<string>>();
  for (const { name, path } of files)
    pathsByName.set(name, (pathsByName.get(name) ?? new Set<string>()).add(path));
  for (const file of files) {
    let rivals = [...pathsByName.get(file.name)!].filter((path) => path !== file.path);
    for (let parts = 2; rivals.length > 0; parts++) {
      file.name = ending(file.path, parts);
      rivals = rivals.filter((path) => ending(path, parts) === file.name);
    }
  }
}
