import { textOf, viewOf } from '../../../tables/strings.ts';
import { isForeign } from '../../foreign.ts';
import { type Format, type Framing, MAX_RECORD_BYTES, numberedKind } from '../../format.ts';
import { cutLines, LineReader } from '../../lines.ts';
import { captureFramings } from '../../pcap/framing.ts';
import { lineStream, type Stream, streamFeed } from '../../pcap/streams.ts';
import { Sink } from '../../sink.ts';
import { BeastReader, ESCAPE, skipPlainFrames } from './beast.ts';
import { ModesDecoder, WALL_TIME_BYTES } from './decoder.ts';
import { Frame } from './frame.ts';
import { HexLine } from './hex-line.ts';
import { isTime, Receiver } from './receiver.ts';
import { MEMORY_BYTES } from './recent-aircraft.ts';
import { DOWNLINK_FORMATS, MODES_FRAMES } from './table.ts';

function reader(text: boolean): Framing['read'] {
  return ({ bytes, start, end, base }, state, decoder, _sink, options) => {
    if (decoder instanceof ModesDecoder) decoder.receiver = new Receiver(options, state);
    decoder.decode(bytes, start, end, base, text);
  };
}

const BEAST: Framing = {
  name: 'beast',
  read: reader(false),
  cut({ bytes, start, end, base }, state, options) {
    const receiver = new Receiver(options, state);
    const beast = new BeastReader();
    const view = viewOf(bytes);
    let at = start;
    for (; at < end; at = beast.end) {
      if (!receiver.hasStartTime) at = skipPlainFrames(view, at, end);
      if (at === end) break;
      const kind = beast.next(bytes, at, end);
      if (beast.isIncomplete) break;
      if (kind === 'notice') beast.updateReceiver(receiver, base + at);
      else if (kind === 'frame' && receiver.hasStartTime && isTime(beast.ticks)) receiver.date(beast.ticks);
    }
    receiver.save(state);
    return at;
  },
};

const HEX_LINES: Framing = {
  name: 'hex_lines',
  read: reader(true),
  cut(span, state, options) {
    const end = cutLines(span);
    const receiver = new Receiver(options, state);
    if (!receiver.hasStartTime) return end;
    const frame = new Frame();
    const line = new HexLine(frame, options);
    const lines = new LineReader(new Sink('modes'));
    lines.reset(span.bytes, span.start, end, span.base);
    while (lines.next()) {
      if (line.read(span.bytes, lines.start, lines.end) === undefined && isTime(frame.ticks))
        receiver.date(frame.ticks);
    }
    receiver.save(state);
    return end;
  },
};

/**
 * Counts the Beast records that directly follow another, or start the input. Other binary data can hold 0x1A and a
 * valid type by chance, but hardly two records in a row.
 */
function countRecords(head: Uint8Array): number {
  const beast = new BeastReader();
  let count = 0;
  let follows = true;
  for (let at = 0; at < head.length; at = beast.end) {
    const kind = beast.next(head, at, head.length);
    const isWhole = kind === 'frame' || kind === 'notice';
    if (isWhole && follows) count++;
    follows = isWhole;
  }
  return count;
}

const AVR = /(?:^|[\s",;])(?:[*:]|[@%][\da-f]{12}|<[\da-f]{14})(?:[\da-f]{4};|(?:[\da-f]{14}){1,2}\b)/;
/** A long frame of DF 16 to 21, a short one of DF 0, 4, 5 or 11 that is no decimal number, or a Beast record. */
const BARE = /\b(?:[89a][\da-f]{27}|(?=\d{0,13}[a-f])(?:0[0-7]|2[\da-f]|5[89a-f])[\da-f]{12}|1a3[23][\da-f]{28,84})\b/;
const FRAME = new RegExp(`${AVR.source}|(?<=^|[\\s",;|])${BARE.source}(?=$|[\\s",;|])`, 'gim');

/** Counts frames in hex. It skips lines of other standards, because an NMEA 2000 payload can look just like a frame. */
function countHexFrames(head: Uint8Array): number {
  let count = 0;
  for (const line of textOf(head).split(/[\r\n]/)) {
    const frames = line.match(FRAME)?.length ?? 0;
    if (frames > 0 && !isForeign(line)) count += frames;
  }
  return count;
}

const beast = new BeastReader();

const BEAST_STREAM: Stream = {
  isText: false,
  framing: BEAST,
  // One record may be chance, unless it is the whole datagram.
  recognises(datagram) {
    const records = countRecords(datagram);
    if (records !== 1) return records > 1;
    beast.next(datagram, 0, datagram.length);
    return beast.end === datagram.length;
  },
  wholeEnd(bytes, start, end) {
    for (let at = start; at < end; at = beast.end)
      if (beast.next(bytes, at, end) === 'cut' && beast.isIncomplete) return at;
    return end;
  },
  firstEnd: (bytes) => (beast.next(bytes, 0, bytes.length) === 'cut' && beast.isIncomplete ? undefined : beast.end),
};

const FEED = streamFeed(
  BEAST_STREAM,
  lineStream({
    recognises: (text) => countHexFrames(text) > 0,
    startsAnew: (datagram) => /^[*@%<]/.test(datagram),
    whole: /[*:@%<][\da-f]+;\s*$|^(?:[0-7][\da-f]{13}|[\da-f]{28})$|^\s*\{.*\}\s*$/i,
  }),
);

/** A replay that starts inside a record finds the record boundaries again well within this many bytes. */
const RESYNC_BYTES = 16 * 2 ** 10;

/** Mode S frames, as binary Beast records or as lines of hex. */
export const MODES: Format = {
  name: 'modes',
  tables: [MODES_FRAMES],
  singleTable: MODES_FRAMES,
  idColumn: 'icao',
  kindColumn: 'downlink_format',
  kinds: DOWNLINK_FORMATS.map(numberedKind),
  // The smallest slice allowed. A frame of 16 bytes becomes a row of about 400, and a worker holds all of a slice's
  // rows.
  sliceBytes: MAX_RECORD_BYTES,
  lookbackBytes: MEMORY_BYTES + WALL_TIME_BYTES + RESYNC_BYTES,
  framings: [...captureFramings(FEED), BEAST, HEX_LINES],
  udp: FEED,
  recognise(head) {
    const records = countRecords(head);
    // Hex alone is weak evidence. Halving the score lets another format win if it finds its own record on the same
    // line.
    const lines = countHexFrames(head) / 2;
    const isBinary = records > lines || (lines === 0 && head.includes(ESCAPE));
    return isBinary ? { framing: BEAST, score: records } : { framing: HEX_LINES, score: lines };
  },
  decoder: (sink, options) => new ModesDecoder(sink, options),
};
