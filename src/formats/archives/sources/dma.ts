/** The Danish Maritime Authority. Its dates start with the day, and its enumerations are English text. */
import { shipCategory, shipType } from '../../ais/labels.ts';
import { type Field, labelled, time } from '../fields.ts';
import { finishSize, SHIP } from '../ship-fields.ts';
import type { CsvSource } from '../source.ts';
import { AIS_REPORTS } from '../tables.ts';

const yearFirst = (text: string) => text.replace(/^(\d\d)[/.-](\d\d)[/.-](\d{4})(?= \d\d:\d\d:\d\d$)/, '$3-$2-$1');

const eta: Field = {
  columns: ['eta_month', 'eta_day', 'eta_hour', 'eta_minute'],
  read: (text) =>
    /^\d{4}-(\d\d)-(\d\d)[ T](\d\d):(\d\d)/.exec(yearFirst(text))?.slice(1).map(Number) ?? 'unknown_label',
};

/** A label stands for several codes, so the first of them gives only the type and its category. */
const SHIP_CODES = {
  Reserved: 10,
  WIG: 20,
  Fishing: 30,
  Towing: 31,
  'Towing long/wide': 32,
  Dredging: 33,
  Diving: 34,
  Military: 35,
  Sailing: 36,
  Pleasure: 37,
  HSC: 40,
  Pilot: 50,
  SAR: 51,
  Tug: 52,
  'Port tender': 53,
  'Anti-pollution': 54,
  'Law enforcement': 55,
  'Spare 1': 56,
  'Spare 2': 57,
  Medical: 58,
  'Not party to conflict': 59,
  Passenger: 60,
  Cargo: 70,
  Tanker: 80,
  Other: 90,
};

const fields = {
  Timestamp: time('received_at', yearFirst),
  'Type of mobile': labelled(['transceiver'], {
    'Class A': 'class_a',
    'Class B': 'class_b',
    'Base Station': 'base_station',
    AtoN: 'aton',
    'SAR Airborne': 'sar_aircraft',
    'Search and Rescue Transponder': 'sart',
    'Man Overboard Device': 'mob',
    'Emergency PIRB': 'epirb',
  }),
  MMSI: SHIP.mmsi,
  Latitude: SHIP.latitude,
  Longitude: SHIP.longitude,
  'Navigational status': SHIP.status,
  ROT: SHIP.turn,
  SOG: SHIP.speed,
  COG: SHIP.course,
  Heading: SHIP.heading,
  IMO: SHIP.imo,
  Callsign: SHIP.callSign,
  Name: SHIP.name,
  'Ship type': labelled(
    ['ship_type', 'ship_category'],
    Object.fromEntries(
      Object.entries(SHIP_CODES).map(([label, code]) => [label, [shipType(code), shipCategory(code)]]),
    ),
  ),
  'Cargo type': labelled(['hazard'], {
    'Category X': 'category_x',
    'Category Y': 'category_y',
    'Category Z': 'category_z',
    'Category OS': 'category_os',
    'No additional information': undefined,
    'Reserved for future use': undefined,
  }),
  Width: SHIP.beam,
  Length: SHIP.length,
  'Type of position fixing device': labelled(['position_device'], {
    GPS: 'gps',
    GLONASS: 'glonass',
    'Combined GPS/GLONASS': 'gps_glonass',
    'Loran-C': 'loran_c',
    Chayka: 'chayka',
    'Integrated navigation system': 'integrated',
    Surveyed: 'surveyed',
    Galileo: 'galileo',
    Internal: 'internal_gnss',
  }),
  Draught: SHIP.draught,
  Destination: SHIP.destination,
  ETA: eta,
};

export const DMA: CsvSource = {
  name: 'dma',
  title: "the Danish Maritime Authority's CSV",
  table: AIS_REPORTS,
  required: ['MMSI', 'Timestamp', 'Type of mobile', 'Latitude', 'Longitude'],
  missing: ['Unknown', 'Unknown value', 'Undefined'],
  // The authority's list of columns calls C starboard and D port. The ships' own messages show the reverse, as in AIS.
  fields: { ...fields, A: SHIP.toBow, B: SHIP.toStern, C: SHIP.toPort, D: SHIP.toStarboard },
  finish: finishSize,
  headerless: {
    row: /^\W?\d\d\/\d\d\/\d{4} \d\d:\d\d:\d\d"?;[A-Za-z" ]+;"?\d+"?;(?:[^;\r\n]*;){18}[^;\r\n]*$/m,
    header: [...Object.keys(fields), 'Data source type'].join(';'),
  },
};
