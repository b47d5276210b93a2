/** Spire's and exactEarth's CSV: a row a message of any type. */
import { converted, flag, number, time } from '../fields.ts';
import { finishSize, MAX_TURN, SHIP } from '../ship-fields.ts';
import type { CsvSource } from '../source.ts';
import { AIS_REPORTS } from '../tables.ts';

/** Exactly ±10 stands for the codes ±127: a turn faster than that, with no indicator. The nearest rate is 10.04. */
const turn = (rate: number) => (Math.abs(rate) === 10 || Math.abs(rate) > MAX_TURN ? Number.NaN : rate);

export const SPIRE: CsvSource = {
  name: 'spire',
  title: "Spire's CSV",
  table: AIS_REPORTS,
  required: ['MMSI', 'Message_ID', 'Time', 'Latitude', 'Longitude'],
  missing: ['None'],
  fields: {
    MMSI: SHIP.mmsi,
    Message_ID: SHIP.messageType,
    Time: time('received_at', (text) => text.replace(/^(\d{8})_/, '$1T')),
    Millisecond: number('millisecond', 0, 999),
    Vessel_Name: SHIP.name,
    Call_sign: SHIP.callSign,
    IMO: SHIP.imo,
    Ship_Type: SHIP.type,
    Dimension_to_Bow: SHIP.toBow,
    Dimension_to_stern: SHIP.toStern,
    Dimension_to_port: SHIP.toPort,
    Dimension_to_starboard: SHIP.toStarboard,
    Draught: converted('draught_metres', (tenths) => (tenths > 0 && tenths <= 255 ? tenths / 10 : Number.NaN)),
    Destination: SHIP.destination,
    Navigational_status: SHIP.status,
    ROT: converted('turn_degrees_per_minute', turn),
    SOG: SHIP.speed,
    Accuracy: flag('high_accuracy'),
    Longitude: SHIP.longitude,
    Latitude: SHIP.latitude,
    COG: SHIP.course,
    Heading: SHIP.heading,
    Fixing_device: SHIP.device,
    ETA_month: number('eta_month', 1, 12),
    ETA_day: number('eta_day', 1, 31),
    ETA_hour: number('eta_hour', 0, 23),
    ETA_minute: number('eta_minute', 0, 59),
  },
  finish(column) {
    const [times, milliseconds] = ['received_at', 'millisecond'].map(column);
    const addSize = finishSize(column);
    return (row) => {
      times[row] += Math.round(1000 * milliseconds[row]) || 0;
      addSize(row);
    };
  },
};
