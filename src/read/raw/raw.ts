import { WakelineError } from '../../errors.ts';
import { F1 } from '../../formats/f1/format.ts';
import { PcapWriter } from '../../formats/f1/framings/pcap-writer.ts';
import { AT, IS_LINE, IS_WRAPPING, KeptRecord } from '../../formats/kept.ts';
import { isCapture } from '../../formats/pcap/framing.ts';
import { formatNamed } from '../../formats/registry.ts';
import { REASON_LABELS } from '../../formats/rejects.ts';
import { KeptRecords, type RecordOptions } from './records.ts';

/** Which records `raw` gives. */
export type RawOptions = RecordOptions;

const NEWLINE = 10;

/**
 * Whether a record is a rejected frame of a packet capture. It is left out, as it would corrupt a stream of lines or of
 * Beast records.
 */
function isCapturedFrame({ flags, bytes, at }: KeptRecord, framing: string | undefined): boolean {
  if (!(flags & IS_WRAPPING)) return false;
  return isCapture(framing) || ['other_traffic', 'unknown_link'].includes(REASON_LABELS[bytes[at + AT.reason]]);
}

/**
 * The original records of a dataset, or of a file and the rejects beside it, in the order of the input. They come in
 * a form that `convert` reads: text as lines, Beast frames as they were, and F1 datagrams as a pcap capture.
 */
export async function* raw(path: string, options: RawOptions = {}): AsyncGenerator<Uint8Array> {
  if (options.format !== undefined) formatNamed(options.format);
  const kept = await KeptRecords.open(path);
  const record = new KeptRecord();
  let origin = -1;
  let framing: string | undefined;
  let pcap: PcapWriter | undefined;
  for await (const chunk of kept.chunks(options)) {
    const pieces: Uint8Array[] = [];
    // The output is written over the chunk itself, with no allocation. It fits, because each record loses its header.
    let [from, to] = [0, 0];
    for (record.reset(chunk); record.next(); ) {
      if (record.origin !== origin) {
        origin = record.origin;
        framing = kept.origin(origin).framing;
        pcap = kept.origin(origin).format === F1.name ? (pcap ?? new PcapWriter()) : undefined;
      }
      const { start, end, flags } = record;
      if (pcap) {
        pieces.push(chunk.subarray(from, to));
        pieces.push(...pcap.write(chunk.subarray(start, end), record.time, !(flags & IS_WRAPPING)));
        from = to = end;
      } else if (!isCapturedFrame(record, framing)) {
        chunk.copyWithin(to, start, end);
        to += end - start;
        if (flags & IS_LINE) chunk[to++] = NEWLINE;
      }
    }
    yield pieces.length > 0 ? Buffer.concat([...pieces, chunk.subarray(from, to)]) : chunk.subarray(0, to);
  }
  if (origin < 0 && (options.input ?? options.format) !== undefined) {
    const what = [options.format, 'records', options.input && `from ${options.input}`].filter(Boolean).join(' ');
    throw new WakelineError('input', `${path} holds no ${what}.`);
  }
}
