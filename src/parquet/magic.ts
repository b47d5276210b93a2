/** Every Parquet file starts and ends with these bytes: `PAR1`. */
export const MAGIC = Uint8Array.of(0x50, 0x41, 0x52, 0x31);
