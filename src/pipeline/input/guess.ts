import { FORMATS } from '../../formats/registry.ts';
import { textOf } from '../../tables/strings.ts';

/** What an input that we cannot read seems to be. */
export function guess(first: Uint8Array): string {
  const text = textOf(first);
  const line = text.trim().split(/[\r\n]/, 1)[0];
  if (/^\ufffd\ufffd(.\0|\0.){4}/s.test(text)) return 'it is UTF-16 text. Save it as UTF-8.';
  if (text.startsWith('PAR1')) return 'it is Parquet already. To decode a dataset again, give its folder.';
  const formats = `Wakeline reads raw records: ${FORMATS.map((format) => format.name).join(', ')}.`;
  if (/[\0\ufffd]/.test(text)) return `it is binary data of an unknown kind. ${formats}`;
  if (line === '') return 'it has only blank lines.';
  const column = 'If one column holds the raw records, name it with --raw-column.';
  const begins = `It begins: ${line.slice(0, 80)}`;
  if (/^[[{]/.test(line)) return `it looks like JSON that is already decoded. ${formats} ${column} ${begins}`;
  if (/([,;\t].*){2}/.test(line)) return `it looks like a CSV that is already decoded. ${formats} ${column} ${begins}`;
  return `it is text of an unknown kind. ${formats} ${begins}`;
}
