import { describe, expect, test } from 'vitest';
import { encode, sentences, tagBlock } from '../../../scripts/ais/encoder.ts';
import { EVERY_TYPE } from '../../../scripts/ais/every-type.ts';
import { SHAPES } from '../../../scripts/ais/shapes.ts';
import { Random } from '../../../scripts/random.ts';
import { MAX_MESSAGE_SPAN_BYTES } from '../../../src/formats/ais/fragments.ts';
import { createDecoder } from '../../../src/formats/push-decoder.ts';
import { EPOCH, MICROS, POSITION, read, sentence, voyage } from './support.ts';

/** The ships that came out, each checked for having its own last part, and how many records were given up. */
function outcome(lines) {
  const { rows, counts } = read(lines);
  const ships = rows.filter((row) => row.message_type === 5);
  for (const { name, destination } of ships) expect(destination).toBe(`THE HOME PORT OF ${name}`);
  return [ships.map(({ name }) => name).join(' '), counts.rejects.orphan_fragment ?? 0];
}

const tagged = (parts, ...tags) => parts.map((part, i) => (tags[i] ? tagBlock(tags[i]) : '') + part);
const interleaved = (a, b) => [a[0], b[0], a[1], b[1]];
const filler = (bytes) => Array(Math.floor(bytes / (POSITION.length + 1))).fill(POSITION);

describe('trap 1: each receiver counts its own sequence ids', () => {
  test('the station tells messages apart', () => {
    const [a, b] = [tagged(voyage('A'), 's:one', 's:one'), tagged(voyage('B'), 's:two', 's:two')];
    expect(outcome(interleaved(a, b))).toEqual(['A B', 0]);
    expect(outcome([a[0], b[1]])).toEqual(['', 2]);
  });

  test.each([{ channel: 'B' }, { id: 1 }, { id: '' }, { address: 'BSVDM' }, { address: 'AIVDO' }, { width: 30 }])(
    'so does %j',
    (options) => {
      const [a, b] = [voyage('A'), voyage('B', options)];
      expect(outcome([a[0], b[0], a[1], b.slice(1)])).toEqual(['A B', 0]);
    },
  );
});

test('trap 2: parts from two talkers under one station are not joined', () => {
  const parts = [voyage('A', { address: 'ABVDM' })[0], voyage('B')[1]];
  expect(outcome(tagged(parts, 's:rMT2083', 's:rMT2083'))).toEqual(['', 2]);
});

test('trap 3: under one group id, parts pair in file order and a new first part replaces the old', () => {
  const [a, b, c] = ['A', 'B', 'C'].map((name) => tagged(voyage(name), 'g:1-2-9999', 'g:2-2-9999'));
  expect(outcome([a, b[0], c])).toEqual(['A C', 1]);
});

test("trap 4: a group's size is not the count of fragments", () => {
  const group = SHAPES['a group with a VSI line'].lines(voyage('A'), EPOCH * 1000, 'r1');
  expect(read(group).rows).toMatchObject([{ name: 'A', signal_dbm: -97, raw: group.join('\n') }]);
  expect(outcome([group.slice(0, 2), voyage('B'), group.slice(0, 2)])).toEqual(['A B A', 0]);
});

describe('trap 5: later parts often have no time or station', () => {
  test("a message has its first part's", () => {
    const first = `s:one,c:${EPOCH}`;
    const { rows } = read([tagged(voyage('A'), first), tagged(voyage('B'), first, `c:${EPOCH + 1}`)]);
    expect(rows).toMatchObject(Array(2).fill({ received_at: MICROS, source: 'one' }));
  });

  test('the group then says where a part belongs', () => {
    const [a, b] = [tagged(voyage('A'), 'g:1-2-1,s:one', 'g:2-2-1'), tagged(voyage('B'), 'g:1-2-2,s:two', 'g:2-2-2')];
    expect(outcome([a[0], b[0], b[1], a[1]])).toEqual(['B A', 0]);
  });

  test('a part that could end either of two messages ends neither', () => {
    expect(outcome(interleaved(tagged(voyage('A'), 's:one'), tagged(voyage('B'), 's:two')))).toEqual(['', 4]);
  });
});

describe('trap 6: orphans expire, and are counted', () => {
  const [first, second] = voyage('A');

  test('by the input that has passed', () => {
    expect(outcome([first, filler(MAX_MESSAGE_SPAN_BYTES - 200), second])).toEqual(['A', 0]);
    expect(outcome([first, filler(MAX_MESSAGE_SPAN_BYTES + 200), second])).toEqual(['', 2]);
  });

  test('by their times', () => {
    expect(outcome(tagged([first, second], `c:${EPOCH}`, `c:${EPOCH + 30}`))).toEqual(['A', 0]);
    expect(outcome(tagged([first, second], `c:${EPOCH}`, `c:${EPOCH + 31}`))).toEqual(['', 2]);
  });

  test('at the end of the input', () => {
    expect(outcome([first])).toEqual(['', 1]);
  });

  test('so that no more than one span of input is ever held', () => {
    const decoder = createDecoder({ format: 'ais' });
    for (let pushed = 100; pushed <= 5000; pushed += 100) {
      const lines = Array.from({ length: 100 }, (_, i) => `${tagBlock(`s:${pushed + i}`)}${first}\n`);
      decoder.push(Buffer.from(lines.join('')));
      expect((pushed - decoder.counts.records) * first.length).toBeLessThan(MAX_MESSAGE_SPAN_BYTES);
    }
    decoder.end();
    expect(decoder.counts.rejects).toEqual({ orphan_fragment: 5000 });
  });
});

describe('trap 7: other sentences can come between the parts', () => {
  test('of any kind', () => {
    const [first, second] = voyage('A');
    expect(outcome([first, POSITION, '$GPTXT,01*62', '# note', 'junk', voyage('B', { id: 1 }), second])).toEqual([
      'B A',
      0,
    ]);
  });

  test.each([1, 2, 3, 4, 5])('from many stations that lose parts and reuse ids, with seed %i', (seed) => {
    const random = new Random(seed);
    const whole = [];
    const streams = Array.from({ length: 8 }, (_, station) =>
      Array.from({ length: 40 }, (_, i) => {
        const name = `${station}${i}`;
        const parts = voyage(name, { id: i % 10, width: random.pick([25, 40, 56, 60]) });
        const tag = tagBlock(`s:${station},c:${EPOCH + i * 6}`);
        const heard = parts.filter(() => random.chance(0.9));
        if (heard.length === parts.length) whole.push(name);
        return heard.map((part) => tag + part);
      }).flat(),
    );
    const lines = [];
    while (streams.some((stream) => stream.length)) lines.push(...random.pick(streams).splice(0, 1));
    expect(outcome(lines)[0].split(' ').sort()).toEqual(whole.sort());
  });
});

test('trap 8: only the last part says how many bits are fill', () => {
  const { text, fill } = encode({ ...EVERY_TYPE[5], destination: 'TWENTY CHARACTERS IN' });
  const parts = [`AIVDM,2,1,0,A,${text.slice(0, 56)},4`, `AIVDM,2,2,0,A,${text.slice(56)},${fill}`];
  expect(read(parts.map(sentence)).rows).toMatchObject([{ destination: 'TWENTY CHARACTERS IN', payload_bits: 424 }]);
});

describe('trap 9: a message can be split anywhere, into up to nine parts', () => {
  test('at every width', () => {
    const all = Array.from({ length: 64 }, (_, i) => voyage('A', { width: 8 + i }));
    expect([all[0].length, all.at(-1).length]).toEqual([9, 1]);
    expect(outcome(all)).toEqual([Array(64).fill('A').join(' '), 0]);
  });

  test('a missing, repeated or early middle part loses the message', () => {
    const [one, two, three, four] = voyage('A', { width: 20 });
    expect(outcome([one, two, four])).toEqual(['', 3]);
    expect(outcome([one, two, two, three, four])).toEqual(['', 5]);
    expect(outcome([one, three, two, four])).toEqual(['', 4]);
  });
});

test('trap 10: a cut between reads separates no message from its parts, its $PGHP, tag or VSI line', () => {
  const shapes = ['a $PGHP line', 'a tag block on a line of its own', 'a group with a VSI line'];
  const lines = shapes.flatMap((name) => SHAPES[name].lines(voyage('A'), EPOCH * 1000, 'r1'));
  const whole = read(lines);
  expect(whole.rows).toMatchObject(Array(3).fill({ name: 'A', received_at: MICROS, source: 'r1' }));
  for (let piece = 1; piece < lines.join('\n').length; piece++) expect(read(lines, { piece })).toEqual(whole);
});

test('trap 11: a lone second part is never decoded, even if it reads as a message', () => {
  const { rows, counts } = read([sentence('AIVDM,2,2,0,A,888888888888880,2')]);
  expect([rows, counts.rejects]).toEqual([[], { orphan_fragment: 1 }]);
});

test('trap 12: the parts A and B of type 24 are messages of their own', () => {
  const { rows } = read(['24 B', '24 A', '24 B'].map((name) => sentences(EVERY_TYPE[name])));
  const [a, b] = [
    { static_part: 'a', name: 'HAV BRIS', call_sign: null },
    { static_part: 'b', name: null, call_sign: 'SB1234' },
  ];
  expect(rows).toMatchObject([b, a, b]);
});

describe('a reused id', () => {
  const [a, b] = [voyage('A'), voyage('B')];
  const damaged = (part) => `${part.slice(0, -2)}00`;

  test('does not let a lost part spoil the next message', () => {
    expect(outcome([a[0], b])).toEqual(['B', 1]);
    expect(outcome([a[1], b, a])).toEqual(['B A', 1]);
  });

  test('does not join two messages across a damaged part', () => {
    expect(outcome([a[0], damaged(a[1]), b[1]])).toEqual(['', 2]);
    expect(outcome([a[0], damaged(b[0]), b[1]])).toEqual(['', 2]);
  });

  test("is no reason to lose a message to another station's damage", () => {
    const [one, two] = [tagged(a, 's:one', 's:one'), tagged(b.map(damaged), 's:two', 's:two')];
    expect(outcome([one[0], two, one[1]])).toEqual(['A', 0]);
  });
});
