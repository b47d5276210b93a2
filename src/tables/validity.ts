/** Goes through a Buffer, whose search uses memchr. A plain typed array would search a byte at a time. */
const holds = ({ buffer, byteOffset, length }: Uint8Array, flag: number): boolean =>
  Buffer.from(buffer, byteOffset, length).includes(flag);

/** Whether any cell is not null. */
export const hasValues = (valid: Uint8Array): boolean => holds(valid, 1);

export const hasNulls = (valid: Uint8Array): boolean => holds(valid, 0);
