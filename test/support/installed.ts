import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { MAIN } from './command.ts';
import { scratch } from './files.ts';

/** An environment in which shells and scripts find the built command as `wakeline`, as after a global install. */
export function withWakelineOnPath() {
  const bin = scratch();
  writeFileSync(join(bin, 'wakeline'), '#!/bin/sh\nexec "$NODE" "$MAIN" "$@"\n', { mode: 0o755 });
  return { PATH: bin + delimiter + process.env.PATH, NODE: process.execPath, MAIN, NO_COLOR: '1' };
}
