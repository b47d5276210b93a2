/** Messages that manage the radio link. In their lists, an entry that is cut short or is all padding is left out. */
import { INTERVALS, STATION_TYPES, TRANSMIT_MODES } from '../labels.ts';
import { LINK } from '../tables.ts';
import {
  type Condition,
  coarsePosition,
  coded,
  flag,
  isSet,
  type MessageLayout,
  nonZero,
  not,
  row,
  type Section,
  unsigned,
} from './fields.ts';

type Fields = Section<typeof LINK.columns>['fields'];

/** `count` entries of `bits` each, from bit 40. Each starts with 30 bits that are all zero in padding. */
function entries(count: number, bits: number, fields: (n: number, offset: number) => Fields) {
  return Array.from({ length: count }, (_, i) => {
    const offset = 40 + i * bits;
    const when: Condition = (payload) => offset + bits <= payload.length && payload.unsigned(offset, 30) !== 0;
    return { when, fields: fields(i + 1, offset) };
  });
}

/** Types 7 and 13. */
export const ACKNOWLEDGEMENT: MessageLayout = {
  minBits: 72,
  rows: [
    row(
      LINK,
      {},
      ...entries(4, 32, (n, offset) => ({
        [`target_mmsi_${n}`]: unsigned(offset, 30),
        [`sequence_number_${n}`]: unsigned(offset + 30, 2),
      })),
    ),
  ],
};

/** Type 10. */
export const TIME_REQUEST: MessageLayout = { minBits: 70, rows: [row(LINK, { destination_mmsi: unsigned(40, 30) })] };

/** A request at `offset`, to the station whose MMSI is at `station`. */
function request(n: number, station: number, offset: number) {
  const when: Condition = (payload) =>
    offset + 18 <= payload.length && payload.unsigned(station, 30) !== 0 && payload.unsigned(offset, 6) !== 0;
  const fields = { [`requested_type_${n}`]: unsigned(offset, 6), [`offset_slots_${n}`]: unsigned(offset + 6, 12) };
  return { when, fields };
}

/** Type 15. */
export const INTERROGATION: MessageLayout = {
  minBits: 88,
  rows: [
    row(LINK, { target_mmsi_1: nonZero(40, 30) }, request(1, 40, 70), request(2, 40, 90), request(3, 110, 140), {
      when: (payload) => payload.length >= 158,
      fields: { target_mmsi_2: nonZero(110, 30) },
    }),
  ],
};

/** Type 16. */
export const ASSIGNMENT: MessageLayout = {
  minBits: 92,
  rows: [
    row(
      LINK,
      {},
      ...entries(2, 52, (n, offset) => ({
        [`target_mmsi_${n}`]: unsigned(offset, 30),
        [`offset_slots_${n}`]: unsigned(offset + 30, 12),
        [`increment_slots_${n}`]: unsigned(offset + 42, 10),
      })),
    ),
  ],
};

/** Type 20. */
export const RESERVATION: MessageLayout = {
  minBits: 70,
  rows: [
    row(
      LINK,
      {},
      ...entries(4, 30, (n, offset) => ({
        [`offset_slots_${n}`]: nonZero(offset, 12),
        [`reserved_slots_${n}`]: nonZero(offset + 12, 4),
        [`timeout_minutes_${n}`]: nonZero(offset + 16, 3),
        [`increment_slots_${n}`]: unsigned(offset + 19, 11),
      })),
    ),
  ],
};

const area = (offset: number) => ({
  north_latitude: coarsePosition(offset, 'east_longitude'),
  south_latitude: coarsePosition(offset + 35, 'west_longitude'),
});

const isAddressed = isSet(139, 1);

/** Type 22. */
export const CHANNEL_MANAGEMENT: MessageLayout = {
  minBits: 145,
  rows: [
    row(
      LINK,
      {
        channel_a: unsigned(40, 12),
        channel_b: unsigned(52, 12),
        transmit_mode: coded(64, 4, TRANSMIT_MODES),
        low_power: flag(68),
        addressed: flag(139),
        narrow_band_a: flag(140),
        narrow_band_b: flag(141),
        zone_nautical_miles: unsigned(142, 3, { bias: 1 }),
      },
      { when: not(isAddressed), fields: area(69) },
      { when: isAddressed, fields: { target_mmsi_1: nonZero(69, 30), target_mmsi_2: nonZero(104, 30) } },
    ),
  ],
};

/** Type 23. */
export const GROUP_ASSIGNMENT: MessageLayout = {
  minBits: 154,
  rows: [
    row(LINK, {
      ...area(40),
      station_type: coded(110, 4, STATION_TYPES),
      target_ship_type_code: unsigned(114, 8),
      transmit_mode: coded(144, 2, TRANSMIT_MODES),
      reporting_interval: coded(146, 4, INTERVALS),
      quiet_minutes: unsigned(150, 4),
    }),
  ],
};
