/** Whether any cell is not null. A Buffer searches with memchr, and a plain typed array a byte at a time. */
export const hasValues = ({ buffer, byteOffset, length }: Uint8Array): boolean =>
  Buffer.from(buffer, byteOffset, length).includes(1);
