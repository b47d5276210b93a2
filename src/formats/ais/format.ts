import { type Format, MAX_RECORD_BYTES, numberedKind } from '../format.ts';
import { LINES } from '../lines.ts';
import { captureFramings } from '../pcap/framing.ts';
import { lineStream, streamFeed } from '../pcap/streams.ts';
import { APPLICATION_TABLES } from './applications/registry.ts';
import { findSentence } from './characters.ts';
import { AisDecoder } from './decoder.ts';
import { withEstimatedTimes } from './estimates.ts';
import { MAX_MESSAGE_SPAN_BYTES } from './fragments.ts';
import { AIDS, BASE_STATIONS, BINARY, LINK, MESSAGES, POSITIONS, SAFETY, STATIC } from './tables.ts';

function countSentences(head: Uint8Array): number {
  let count = 0;
  for (let at = findSentence(head, 0, head.length); at < head.length; count++)
    at = findSentence(head, at + 1, head.length);
  return count;
}

const FEED = streamFeed(
  lineStream({
    recognises: (text) => countSentences(text) > 0,
    // A sentence may be the rest of a line that a tag block or a time began.
    startsAnew: (datagram, held) => /^(?:\\[a-z]:|[!$][A-Z]{4})/.test(datagram) && /[!$]/.test(held),
    whole: /[!$][^\\*]*\*[\dA-F]{2}(?:[\s,;].*)?$|^\s*\{.*\}\s*$/i,
  }),
);

/** AIS messages, as NMEA 0183 `!AIVDM` and `!AIVDO` sentences. */
export const AIS: Format = {
  name: 'ais',
  tables: [POSITIONS, STATIC, BASE_STATIONS, AIDS, SAFETY, BINARY, ...APPLICATION_TABLES, LINK],
  singleTable: MESSAGES,
  idColumn: 'mmsi',
  kindColumn: 'message_type',
  kinds: Array.from({ length: 28 }, (_, index) => numberedKind(index + 1)),
  sliceBytes: 2 * MAX_RECORD_BYTES,
  // The lookback is two message spans. The fragments that are pending at a cut began within one span before it. But a
  // fragment in that span may have been joined or dropped because of one up to a span earlier still, so that earlier
  // span must be replayed too.
  lookbackBytes: 2 * MAX_MESSAGE_SPAN_BYTES + 4096,
  framings: [...captureFramings(FEED), LINES],
  udp: FEED,
  adapt: (framing, { estimateTimes }) => (estimateTimes ? withEstimatedTimes(framing) : framing),
  recognise: (head) => ({ framing: LINES, score: countSentences(head) }),
  decoder: (sink, options) => new AisDecoder(sink, options),
};
