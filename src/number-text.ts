/** Formats numbers for messages, pages and JSON, in the same way whatever the machine's locale. */

// `toLocaleString` would first load the locale's data, which takes longer than converting a small file's rows.
export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

export function size(bytes: number): string {
  const step = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** step).toFixed(step === 0 ? 0 : 1)} ${['B', 'kB', 'MB', 'GB', 'TB'][step]}`;
}

/** Only exactly 0 prints as 0%, and only exactly 1 as 100%. Values close to them print as <1% and >99%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.01) return '<1%';
  return share < 1 && share > 0.99 ? '>99%' : `${Math.round(100 * share)}%`;
}

/** Rounds a float32 to the few digits that still identify it: 0.1 in place of 0.10000000149011612. */
export function shortFloat32(value: number): number {
  for (let digits = 6; ; digits++) {
    const short = Number(value.toPrecision(digits));
    if (digits === 9 || Math.fround(short) === value) return short;
  }
}
