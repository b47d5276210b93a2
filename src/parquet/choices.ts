export const COMPRESSIONS = ['snappy', 'zstd', 'gzip', 'none'] as const;
export type Compression = (typeof COMPRESSIONS)[number];

export const WRITERS = ['direct', 'parquet-wasm'] as const;
export type WriterName = (typeof WRITERS)[number];
