/** Writes transmissions as readsb's SBS-1 port does. */
import type { Transmission } from './traffic.ts';

function stamp(time: number): string {
  const iso = new Date(time).toISOString();
  return `${iso.slice(0, 10).replaceAll('-', '/')},${iso.slice(11, 23)}`;
}

/** The transmission type, and fields 11 to 21. */
function fieldsOf({ content, flight }: Transmission): [number, string] {
  const feet = Math.round(flight.feet / 25) * 25;
  const motion = `${Math.round(flight.knots)},${Math.round(flight.track)}`;
  const place = `${flight.latitude.toFixed(6)},${flight.longitude.toFixed(6)}`;
  switch (content) {
    case 'identification':
      return [1, `${flight.callsign.padEnd(8)},,,,,,,,,,`];
    case 'position':
      return flight.onGround ? [2, `,,${motion},${place},,,,,`] : [3, `,${feet},,,${place},,,0,,0`];
    case 'velocity':
      return [4, `,,${motion},,,${flight.rate},,,,`];
    case 'altitude':
    case 'commB':
      return [5, `,${feet},,,,,,,0,,0`];
    case 'squawk':
      return [6, `,,,,,,,${flight.squawk},0,0,0`];
    case 'airToAir':
      return [7, `,${feet},,,,,,,,,`];
    case 'allCall':
      return [8, ',,,,,,,,,,'];
  }
}

/** readsb writes what it has every 50 ms. */
const FLUSH_MS = 50;

export function sbsLine(transmission: Transmission): string {
  const { time, flight } = transmission;
  const [type, fields] = fieldsOf(transmission);
  const address = flight.address.toString(16).toUpperCase().padStart(6, '0');
  const logged = Math.ceil(time / FLUSH_MS) * FLUSH_MS;
  return `MSG,${type},1,1,${address},1,${stamp(time)},${stamp(logged)},${fields},${flight.onGround ? -1 : 0}\r\n`;
}
