import { framed, jsonLines, pcap, pcapng, udpFrame } from './capture.ts';
import { race } from './race.ts';

/** The first datagrams of a race in another year's format. */
function opening(year: number, count: number) {
  return [...race({ year, cars: 3, laps: 1, rate: 2, scale: 1, sparse: true, seed: year })].slice(0, count);
}

/** The files of `fixtures/f1/`, by name. */
export function f1Fixtures(): Record<string, Buffer> {
  const whole = race({ year: 2025, cars: 6, laps: 3, rate: 2, scale: 1, sparse: true, seed: 1 });
  const cooked = { link: 276, ipv6: true, nanoseconds: true };
  const frames = [...framed(opening(2018, 20), cooked)];
  const ntp = { time: frames[4].time, bytes: udpFrame(Buffer.alloc(48, 0x23), { ...cooked, port: 123 }) };
  return {
    'race-2025.pcap': Buffer.concat([...pcap(framed(whole))]),
    'start-2018.pcapng': Buffer.concat([...pcapng(frames.toSpliced(5, 0, ntp), cooked)]),
    'start-2022.jsonl': Buffer.concat([...jsonLines(opening(2022, 16))]),
  };
}
