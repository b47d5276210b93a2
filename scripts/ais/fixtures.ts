import { checksummed, sentences, tagBlock } from './encoder.ts';
import { EVERY_TYPE } from './every-type.ts';
import { SHAPES } from './shapes.ts';
import { aisLines, aisTraffic, aisTrafficBytes } from './traffic.ts';

const file = (lines: string[]) => Buffer.from(`${lines.join('\n')}\n`, 'latin1');

function everyType(): string[] {
  return Object.values(EVERY_TYPE).flatMap((message, i) =>
    sentences(message).map((sentence) => tagBlock(`s:2573105,c:${1_715_928_000 + i}`) + sentence),
  );
}

function everyShape(): string[] {
  const shapes = Object.values(SHAPES);
  return [...aisTraffic(shapes.length * 20, { seed: 2, vessels: 20, rate: 0.8 })].flatMap((heard, i) =>
    shapes[i % shapes.length].lines(heard.sentences, heard.time * 1000, `r${heard.station}`),
  );
}

/** Good lines, with one kind of damage after every ten. */
function damaged(): string[] {
  const good = [...aisLines(130, { seed: 3, vessels: 10, rate: 1, positionsOnly: true })];
  const [[position], [first, second]] = [sentences(EVERY_TYPE[1]), sentences(EVERY_TYPE[5])];
  const damage = [
    position.replace(',A,', ',B,'),
    position.slice(0, 30),
    position.slice(25),
    second,
    '\x00\x00\xff\xfe\x80 \x1b[0m',
    '# receiver restarted',
    `$${checksummed('GPZDA,060100.00,17,05,2024,00,00')}`,
    `!${checksummed('AIVDM,0,1,,A,13mCsvh,0')}`,
    sentences({ type: 41, mmsi: 257_123_450 })[0],
    sentences({ ...EVERY_TYPE[1], bits: 96 })[0],
    `\\c:1715925700*00\\${position}\r\r`,
    first,
  ];
  return good.flatMap((line, i) => (i && i % 10 === 0 ? [damage[i / 10 - 1], line] : [line]));
}

/** The files of `fixtures/ais/`, by name. */
export function aisFixtures(): Record<string, Buffer> {
  return {
    'sample.nm4': aisTrafficBytes(5000, { vessels: 36, rate: 5000 / (6 * 3600) }),
    'every-type.nm4': file(everyType()),
    'every-shape.nmea': file(everyShape()),
    'damaged.nmea': file(damaged()),
  };
}
