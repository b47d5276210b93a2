/** `dataset/old-files.ts`, which reads from the files of version 1 what their manifest does not say. */

import type { DescribeFiles } from '../../../src/dataset/old-files.ts';
import { provenanceByName } from '../../../src/dataset/provenance.ts';
import { rowsIn, timesOf } from '../data-files.ts';

export const describeFiles: DescribeFiles = async (store, files) => {
  const describe = async (file: (typeof files)[number]) => {
    const rows = await store.read(file.path).then(rowsIn, () => undefined);
    if (!rows) return file;
    const runs = rows.map(({ input }) => ({ name: input, rows: 1 }));
    const ids = (name: string) => file.inputs.filter((_, index) => file.names?.[index] === name);
    return { ...file, names: undefined, ...provenanceByName(runs, ids), times: timesOf(rows) };
  };
  return { added: await Promise.all(files.map(describe)), schemas: {} };
};
