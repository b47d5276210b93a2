/** NOAA's MarineCadastre. From 2025 its names are in snake case, and longitude comes first. */
import { HAZARDS, hazard, shipCategory, shipType } from '../../ais/labels.ts';
import { coded, converted, type Field, labelled, numberIn, time } from '../fields.ts';
import { knownCourse, knownSpeed, SHIP, USUAL_COURSE, USUAL_SPEED } from '../ship-fields.ts';
import type { CsvSource } from '../source.ts';
import { AIS_REPORTS } from '../tables.ts';

/**
 * Some years store a course or speed, in tenths, as a signed number of `bits` bits. This is the fix from NOAA's FAQ.
 */
const unsigned = (value: number, bits: number): number =>
  value < 0 ? (Math.round(value * 10) + 2 ** bits) / 10 : value;

/**
 * From 2015 to 2017, most types are the Coast Guard's services, numbered from 1001. This is the AIS code nearest to
 * each, within the group in which NOAA lists it. A barge of 1023 is under tow, and 1021 is a rescue aircraft.
 */
const FIRST_SERVICE = 1001;
const SERVICES = [30, 30, 70, 70, 90, 90, 90, 90, 90, 90, 90, 60, 60, 60, 60, 70, 80, 90, 37, 90, 35, 90, 31, 80, 31];

const vesselType: Field = {
  columns: SHIP.type.columns,
  read(text, times) {
    const code = numberIn(text) ?? Number.NaN;
    const nearest = SERVICES[code - FIRST_SERVICE];
    return nearest ? [code, shipType(nearest), shipCategory(nearest)] : SHIP.type.read(text, times);
  },
};

/** An AIS type code too. It can name a hazard that `VesselType` does not. */
const cargo = coded(['cargo_hazard'], (code) => {
  const label = hazard(code);
  return [label && HAZARDS.indexOf(label)];
});

export const NOAA: CsvSource = {
  name: 'noaa',
  title: "NOAA's MarineCadastre",
  table: AIS_REPORTS,
  required: ['MMSI', 'BaseDateTime', 'LAT|latitude', 'LON|longitude'],
  fields: {
    MMSI: SHIP.mmsi,
    BaseDateTime: time('received_at'),
    'LAT|latitude': SHIP.latitude,
    'LON|longitude': SHIP.longitude,
    SOG: converted('speed_knots', (knots) => knownSpeed(unsigned(knots, 10)), USUAL_SPEED),
    COG: converted('course_degrees', (degrees) => knownCourse(unsigned(degrees, 12)), USUAL_COURSE),
    Heading: SHIP.heading,
    VesselName: SHIP.name,
    IMO: SHIP.imo,
    CallSign: SHIP.callSign,
    VesselType: vesselType,
    Status: SHIP.status,
    Length: SHIP.length,
    Width: SHIP.beam,
    Draft: SHIP.draught,
    Cargo: cargo,
    'TransceiverClass|TranscieverClass|transceiver': labelled(['transceiver'], { A: 'class_a', B: 'class_b' }),
  },
  finish(column) {
    const [hazards, cargoes] = ['hazard', 'cargo_hazard'].map(column);
    return (row) => {
      if (cargoes[row] >= 0) hazards[row] = cargoes[row];
    };
  },
};
