/** The reasons why a record gives no row, and the table that keeps such records. */
import { binary, bool, enumeration, label } from '../tables/column.ts';
import { INPUT_COLUMNS, RECEPTION_COLUMNS } from '../tables/table.ts';

/** Records that are damaged, or that we cannot decode. `--strict` fails on these. */
const DAMAGE = {
  unrecognised: 'Not a record of this format',
  line_too_long: 'A piece of a line that is longer than the limit',
  truncated: 'A record that was cut short',
  malformed: 'A record with a field that cannot be read',
  bad_checksum: 'A record whose checksum or CRC is wrong',
  bad_payload: 'An AIS payload that has a character outside its alphabet',
  too_short: 'An AIS message that ends before its essential fields',
  unknown_type: 'A message type, packet id or game year that is not defined',
  orphan_fragment: 'Part of an AIS message whose other parts did not come',
  wrong_length: 'A frame or packet whose length does not fit its type',
  unknown_link: 'A captured frame from a kind of link that is not read, such as Wi-Fi in monitor mode',
  ambiguous_date: 'A date such as 05/06/2024, whose day and month cannot be told apart: write the year first',
} as const;

/** Valid records that hold nothing for a table. `--strict` lets these pass. */
const OTHER_KINDS = {
  comment: 'A comment line, or the mark that DOS puts at the end of a file',
  header: 'A line of column names',
  heartbeat: 'A sign of life with no message',
  other_sentence: 'An NMEA sentence that is not AIS, such as GPS',
  unused_metadata: 'A time or tag line that no AIS message followed',
  other_traffic: 'A captured frame that is no UDP datagram of this format, or is not for the chosen port',
  no_active_car: 'An F1 packet whose car slots are all unused',
  empty_row: "A spreadsheet's row of empty cells",
  mode_ac: 'A Mode A/C reply, which has no address',
  other_downlink: 'A military or Comm-D Mode S frame (DF 19, 22, 24 to 31)',
  receiver_status: 'A Beast record about the receiver: its status, position, id or time',
} as const;

export type Reason = keyof typeof DAMAGE | keyof typeof OTHER_KINDS;

/** Each reason, and what it means. */
export const REASONS: Readonly<Record<Reason, string>> = { ...DAMAGE, ...OTHER_KINDS };

export const REASON_LABELS = Object.keys(REASONS) as Reason[];

export const isDamage = (reason: string): boolean => Object.hasOwn(DAMAGE, reason);

const required = true;

export const REJECTS = {
  name: 'rejects',
  meaning: 'Every record that gave no row, byte for byte',
  columns: {
    ...RECEPTION_COLUMNS,
    format: label('The format that it was read as', { required }),
    reason: enumeration('Why it gave no row', REASON_LABELS, { required }),
    is_line: bool('True for a line of text, false for binary data', { required }),
    input: INPUT_COLUMNS.input,
    input_offset: { ...INPUT_COLUMNS.input_offset, option: undefined },
    raw_bytes: binary('The record, without a line ending', { required }),
  },
};
