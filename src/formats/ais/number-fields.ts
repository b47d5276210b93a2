/** Reads a numeric field of many messages in one loop, which costs far less than reading many fields of one message. */
import { Kernel, type Queue } from './kernel.ts';
import { LOOKUPS, STAGED } from './memory-map.ts';
import type { Field, PositionLayout } from './messages/fields.ts';
import type { Payload } from './payload.ts';

/** Stages a column's values for the messages in a queue. */
export type Filler = (queue: Queue) => void;

const WIDEST = 2 ** 30;

export function numberFiller(field: Omit<Field & { kind: 'number' }, 'kind'>): Filler {
  const { offset, width, signed, min = signed ? -WIDEST : 0, max = WIDEST - 1, bias = 0, divisor = 1 } = field;
  const { readNumbers } = Kernel.get().run;
  return ({ address, count }) => readNumbers(address, count, offset, width, signed, min, max, bias, divisor);
}

const lookupTables = new Map<Float64Array, number>();
let lookupsEnd = LOOKUPS;

export function lookupFiller({ offset, width, values }: Field & { kind: 'lookup' }): Filler {
  const { run, doubles } = Kernel.get();
  const table = lookupTables.get(values) ?? lookupsEnd;
  if (table === lookupsEnd) {
    lookupTables.set(values, table);
    doubles.set(values, table >> 3);
    lookupsEnd += values.byteLength;
  }
  return ({ address, count }) => run.readLookups(address, count, offset, width, table);
}

/** For the latitude and the longitude. Either of them out of range makes both null. */
export function positionFillers({ latitude, longitude, width, perDegree }: PositionLayout): [Filler, Filler] {
  const north = { offset: latitude, width: width - 1, max: 90 * perDegree };
  const east = { offset: longitude, width, max: 180 * perDegree };
  const { dropBeyond } = Kernel.get().run;
  const filler = (own: typeof north, other: typeof north): Filler => {
    const read = numberFiller({ ...own, signed: true, min: -own.max, divisor: perDegree });
    return (queue) => {
      read(queue);
      dropBeyond(queue.address, queue.count, other.offset, other.width, other.max);
    };
  };
  return [filler(north, east), filler(east, north)];
}

export function computedFiller(compute: (payload: Payload) => number, payload: Payload): Filler {
  const { doubles } = Kernel.get();
  return (queue) => {
    for (let entry = 0; entry < queue.count; entry++) {
      payload.origin = queue.get(entry, 0);
      payload.length = queue.get(entry, 1);
      doubles[(STAGED >> 3) + queue.get(entry, 2)] = compute(payload);
    }
  };
}
