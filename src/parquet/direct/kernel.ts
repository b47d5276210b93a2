import { loadKernel } from '../../kernel/load.ts';

/** What `assembly/` exports. Arguments that are not counts or sizes are addresses. */
export interface EncoderKernel {
  countFlags(flags: number, count: number): number;
  packFlags(flags: number, count: number, to: number): void;
  dropNulls(values: number, flags: number, rows: number, size: number, to: number): void;
  pack(values: number, count: number, bias: number, width: number, to: number): void;
  intRange(values: number, count: number, to: number): void;
  floatRange(values: number, count: number, size: number, to: number): number;
  toLongs(values: number, count: number, to: number): void;
  markUsed(indices: number, count: number, used: number): void;
  findDistinct(
    values: number,
    count: number,
    size: number,
    limit: number,
    table: number,
    entries: number,
    indices: number,
  ): number;
  snappy(from: number, length: number, table: number, to: number): number;
  unsnappy(from: number, end: number, to: number, toEnd: number): number;
}

export const encoderKernel = (): EncoderKernel => loadKernel('encoder');
