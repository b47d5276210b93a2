/** Writes every generated file, and removes those that are no longer made. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generatedFiles, ROOT, staleFiles } from './generated.ts';

const files = generatedFiles();
for (const path of staleFiles(files)) {
  const target = join(ROOT, path);
  const content = files.get(path);
  if (content) {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
  } else {
    rmSync(target);
  }
  console.error(`${content ? 'wrote' : 'removed'} ${path}`);
}
