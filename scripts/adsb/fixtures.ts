import { trafficBytes } from './files.ts';
import { beastRecord } from './modes.ts';

const traffic = { aircraft: 12 };
const WHEN = '2024/05/17,09:30:00.250,2024/05/17,09:30:00.300';

const PRODUCERS = [
  'type,transmission,session,aircraft,hex,flight,date,time,date_logged,time_logged,callsign',
  `AIR,,7,21,4CA123,9001,${WHEN}`,
  `ID,,7,21,4CA123,9001,${WHEN},RYR12AB`,
  `SEL,,7,21,4CA123,9001,${WHEN},RYR12AB`,
  `STA,,7,21,4CA123,9001,${WHEN},PL`,
  `CLK,,7,-1,,-1,${WHEN}`,
  'MSG,6,,,400E12,,,,,,,,,,,,,271,0,0,0,0',
  `MSG,3,1,1,71B4,1,${WHEN},,37150H,,,52.1,-0.25,,,-1,0,1,0`,
  '',
  'MLAT,3,1,1,~A01234,1,2024/05/17,23:59:59.1000,2024/05/17,23:59:59.1000,"A,B",8902,213,296,37.1,-122.69,6,,,,,,4,,123.0',
  '2024-05-17T00:00:00.350447+00:00,MSG,8,1,1,7C0001,1,2024/05/17,09:30:00.250,2024/05/17,09:30:00.300,,,,,,,,,,,,0',
  `MSG,3,1,1,4CA123,1,${WHEN},,371`,
  '11 messages written',
];

/** The files of `fixtures/sbs/`, by name. */
export function sbsFixtures(): Record<string, Buffer> {
  return {
    'readsb.sbs': trafficBytes('sbs', 800, traffic),
    'producers.sbs': Buffer.from(`${PRODUCERS.join('\n')}\n`),
  };
}

/** The files of `fixtures/modes/`, by name. */
export function modesFixtures(): Record<string, Buffer> {
  const beast = trafficBytes('beast', 1200, traffic);
  const heartbeat = beastRecord(Buffer.alloc(2), 0, 0, 0x31);
  const damaged = [beast.subarray(5, 2000), heartbeat, Buffer.from('restarted\n'), beast.subarray(2111, 4003)];
  return {
    'traffic.beast': beast,
    'damaged.beast': Buffer.concat(damaged),
    'traffic.avr': trafficBytes('avr', 800, { ...traffic, seed: 2 }),
    'traffic.csv': trafficBytes('csv', 800, { ...traffic, seed: 3 }),
  };
}
