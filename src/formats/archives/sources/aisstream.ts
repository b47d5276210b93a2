/** aisstream.io: an object a message, with the sentinels of AIS. */
import { rateOfTurn } from '../../ais/messages/positions.ts';
import type { JsonObject } from '../../columns/json-object.ts';
import { converted, flag, number, time } from '../fields.ts';
import { finishSize, SHIP } from '../ship-fields.ts';
import type { JsonSource } from '../source.ts';
import { AIS_REPORTS } from '../tables.ts';

const asObject = (value: unknown): JsonObject => Object(value);

/** What some messages hold under a usual name, but with another meaning. */
const CORRECTIONS = new Map<string, (message: JsonObject) => JsonObject>([
  // The type of the aid, and that of the ships which are given a command.
  [
    'AidsToNavigationReport',
    ({ Name, NameExtension }) => ({ Type: null, Name: `${Name ?? ''}${NameExtension ?? ''}` }),
  ],
  ['GroupAssignmentCommand', () => ({ ShipType: null })],
  // Where the corrections were measured, which need not be where the station is.
  ['GnssBroadcastBinaryMessage', () => ({ Latitude: null, Longitude: null })],
  // Its speed has six bits, and the highest value means that there is none.
  ['LongRangeAisBroadcastMessage', ({ Sog }) => ({ Sog: Sog === 63 ? null : Sog })],
  // An aircraft's speed is in whole knots, up to 1022.
  ['StandardSearchAndRescueAircraftReport', ({ Sog }) => ({ Sog: null, airborne_speed: Sog })],
]);

export const AISSTREAM: JsonSource = {
  name: 'aisstream',
  title: "aisstream.io's messages",
  table: AIS_REPORTS,
  signatures: [/"MessageType"\s*:/, /"MetaData"\s*:/i, /"time_utc"\s*:/],
  fields: {
    time_utc: time('received_at', (text) => text.replace(/ UTC$/, '')),
    'UserID|MMSI': SHIP.mmsi,
    MessageID: SHIP.messageType,
    Latitude: SHIP.latitude,
    Longitude: SHIP.longitude,
    Sog: SHIP.speed,
    airborne_speed: number('speed_knots', 0, 1022),
    Cog: SHIP.course,
    TrueHeading: SHIP.heading,
    NavigationalStatus: SHIP.status,
    RateOfTurn: converted('turn_degrees_per_minute', rateOfTurn),
    PositionAccuracy: flag('high_accuracy'),
    Name: SHIP.name,
    CallSign: SHIP.callSign,
    ImoNumber: SHIP.imo,
    'Type|ShipType': SHIP.type,
    A: SHIP.toBow,
    B: SHIP.toStern,
    C: SHIP.toPort,
    D: SHIP.toStarboard,
    MaximumStaticDraught: SHIP.draught,
    Destination: SHIP.destination,
    Month: number('eta_month', 1, 12),
    Day: number('eta_day', 1, 31),
    Hour: number('eta_hour', 0, 23),
    Minute: number('eta_minute', 0, 59),
    FixType: SHIP.device,
  },
  finish: finishSize,
  rows({ MessageType, Message, MetaData, Metadata }, row) {
    if (typeof MessageType !== 'string') return false;
    // Its other members repeat the ship's last name and place, which this message did not say.
    const { time_utc, MMSI } = asObject(MetaData ?? Metadata);
    const message = asObject(asObject(Message)[MessageType]);
    const parts = [message.ReportA, message.ReportB].map(asObject).filter((part) => part.Valid === true);
    const own = { ...message, ...CORRECTIONS.get(MessageType)?.(message) };
    const inner = [own, ...parts].flatMap((holder) => [holder, holder.Dimension]);
    row({ time_utc: time_utc ?? null, MMSI: MMSI ?? null }, ...inner, message.Eta);
    return true;
  },
};
