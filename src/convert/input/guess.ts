import { describeNearest, isArchive } from '../../formats/archives/formats.ts';
import { ONE_OBJECT_A_LINE } from '../../formats/columns/recognise.ts';
import { describeForeign } from '../../formats/foreign.ts';
import { isUtf16 } from '../../formats/other-lines.ts';
import { ONLY_UDP } from '../../formats/pcap/recognise.ts';
import { FORMATS } from '../../formats/registry.ts';
import { textOf } from '../../tables/strings.ts';
import type { Summary } from '../summary.ts';

/** Guesses what an unreadable input is from its first bytes, and says so in words for an error message. */
export function guess(first: Uint8Array): string {
  const text = textOf(first);
  const line = text.trim().split(/[\r\n]/, 1)[0];
  if (isUtf16(text)) return 'it is UTF-16 text. Save it as UTF-8.';
  if (text.startsWith('PAR1')) return 'it is Parquet already. To decode a dataset again, give its folder.';
  const foreign = describeForeign(text.split(/[\r\n]/));
  if (foreign) return `it is ${foreign}`;
  const formats = `Wakeline reads these formats: ${FORMATS.map((format) => format.name).join(', ')}.`;
  if (/[\0\ufffd]/.test(text)) return `it is binary data of an unknown kind. ${formats}`;
  if (line === '') return 'it has only blank lines.';
  const column = 'If one column holds the raw records, name it with --raw-column.';
  const begins = `It begins: ${line.slice(0, 80)}`;
  if (/^[[{]/.test(line)) return `it looks like JSON that is already decoded. ${formats} ${column} ${begins}`;
  if (/([,;\t].*){2}/.test(line))
    return `it looks like a CSV that is already decoded. ${describeNearest(first) ?? formats} ${column} ${begins}`;
  return `it is text of an unknown kind. ${formats} ${begins}`;
}

/** Advice for an input whose records were all rejected, based on the first reject of each reason. May be empty. */
export function remedyFor(format: string, samples: Summary['samples']): string {
  const records = Object.values(samples).map(({ record }) => record);
  if (records.some(isUtf16)) return 'It is UTF-16 text. Save it as UTF-8.';
  if (records.some((record) => /^\s*\[\s*(?:$|\{)/.test(record))) return `It is one JSON list. ${ONE_OBJECT_A_LINE}`;
  if (records.some((record) => /!..VD[MO](?:[;\t|" ]|,[ "]|,\d[.E])/.test(record))) {
    return 'A spreadsheet or a CSV program has split its sentences into cells and rewritten them. Give the original log.';
  }
  if (samples.ambiguous_date && isArchive(format))
    return "Its dates were rewritten, as a spreadsheet does. Say how, as in --time-format '%m/%d/%Y %H:%M:%S'.";
  if (samples.malformed && samples.header && isArchive(format))
    return 'Its rows do not fit its header. A spreadsheet may have rewritten its times or numbers, as in 45429.25 or 2.19E+08. Give the original file.';
  const foreign = describeForeign(records);
  if (foreign) return `It is ${foreign}`;
  if (samples.other_traffic) return `If the capture holds a UDP feed, name it with --format or --port. ${ONLY_UDP}`;
  return samples.bad_checksum && format === 'ais' ? '--ignore-checksums keeps those with bad checksums.' : '';
}
