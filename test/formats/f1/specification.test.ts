/** The declarations against the games' published layouts, which lie as data beside the corpus. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { layoutsOf } from '../../../src/formats/f1/catalogue.ts';
import { YEARS } from '../../../src/formats/f1/years.ts';
import { CORPUS } from '../../support/files.ts';
import { SPELLINGS, squash } from './peer-names.ts';

const BYTES = { u8: 1, i8: 1, u16: 2, i16: 2, u32: 4, f32: 4, f64: 8, u64: 8 };

/** Every number and text in a published struct, as `[offset, type, enumeration]`. */
function published(spec, struct, start = 0) {
  return spec.structs[struct].flatMap(({ offset, type, dims = [1], enum: labels }) => {
    const [at, count] = [start + offset, dims.reduce((a, b) => a * b)];
    if (type === 'utf8' || type === 'ascii') return [[at, `utf8 ${count}`]];
    if (type === 'EventDataDetails') {
      const events = Object.keys(spec.structs).filter((name) => name.startsWith('event:'));
      return events.flatMap((name) =>
        published(spec, name, at).map(([i, ...rest]) => [`${i} ${name.slice(6)}`, ...rest]),
      );
    }
    return Array.from({ length: count }, (_, i) =>
      type in BYTES ? [[at + i * BYTES[type], type, labels]] : published(spec, type, at + i * sizeOf(spec, type)),
    ).flat();
  });
}

function sizeOf(spec, struct) {
  const { offset, type, dims = [1] } = spec.structs[struct].at(-1);
  return offset + dims[0] * (BYTES[type] ?? (type === 'utf8' ? 1 : sizeOf(spec, type)));
}

/** The same of a layout, with each field's wire in the place of the enumeration. */
function declared({ rows, idAt }) {
  const fields = rows.flatMap(({ fields }) => fields).filter(({ wire }) => wire.bytes > 0);
  const leaves = fields.flatMap(({ at, strides, wire, when }) => {
    let offsets = [at];
    for (const [{ length }, stride] of strides) {
      offsets = offsets.flatMap((offset) => Array.from({ length }, (_, i) => offset + i * stride));
    }
    const types = { minutes: ['u16', undefined, 'u8'], uid: ['u64'], utf8: [`utf8 ${wire.bytes}`] }[wire.encoding];
    return offsets.flatMap((offset) =>
      (types ?? [wire.encoding]).map((type, i) => [when ? `${offset} ${when.letters}` : offset + i, type, wire]),
    );
  });
  return [[idAt, 'u8'], ...leaves.filter(([, type]) => type)];
}

const places = (leaves) => [...new Set(leaves.map(([at, type]) => `${at} ${type}`))].sort();

describe.skipIf(!CORPUS).each(YEARS)('format %i', (year) => {
  const read = () => JSON.parse(readFileSync(join(CORPUS, `../formats/f1/${year}.json`), 'utf8'));

  test('every packet has the published name, size, offsets and types', () => {
    const spec = read();
    const packets = Object.values(spec.packets);
    expect(layoutsOf(year).map(({ rows, bytes }) => [rows[0].table.name, bytes])).toEqual(
      packets.map(({ name, size }) => [name, size]),
    );
    for (const [id, { name, struct }] of packets.entries()) {
      expect(places(declared(layoutsOf(year)[id])), name).toEqual(places(published(spec, struct)));
    }
  });

  test('every published code has its label', () => {
    const spec = read();
    const faults = new Set();
    for (const [id, { struct }] of Object.entries(spec.packets)) {
      const wires = new Map(declared(layoutsOf(year)[id]).map(([at, , wire]) => [at, wire]));
      // Buttons are a bit mask, and whether DRS is allowed is a flag.
      const coded = published(spec, struct).filter(([, , name]) => name && !['button', 'drs_allowed'].includes(name));
      for (const [at, , name] of coded) {
        const { labels, indices } = wires.get(at).codes;
        for (const [code, label] of Object.entries(spec.enums[name])) {
          const word = squash(name === 'team' ? label.replace(/'(\d\d)/, '20$1') : label);
          const ours = squash(String(labels[indices[year][code]] ?? null));
          if (ours !== word && ours !== SPELLINGS.get(word)) faults.add(`${word}=${ours}`);
        }
      }
    }
    expect([...faults]).toEqual([]);
  });
});
