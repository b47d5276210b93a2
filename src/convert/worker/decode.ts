import { crc32 } from 'node:zlib';
import { isSelective } from '../../filters/options.ts';
import { adapted, type Format, type FramingState } from '../../formats/format.ts';
import { MessageLog } from '../../formats/message-log.ts';
import { REASON_LABELS, REJECTS } from '../../formats/rejects.ts';
import { Sink } from '../../formats/sink.ts';
import { inputFraming } from '../../journal/framing.ts';
import { stringAt, textOf } from '../../tables/strings.ts';
import { onlyTable } from '../layout.ts';
import type { Settings } from '../settings.ts';
import { Shaper } from '../shape/shaper.ts';
import type { Decoded, InputEnd, SliceWork } from './tasks.ts';

const SAMPLE_BYTES = 160;
/** How much of a worker's first slice group `reserve` decodes as a trial. Groups under four times this get no trial. */
const TRIAL_BYTES = 2 ** 17;

/** Decodes slices of one format. Its sink, with the column buffers, is reused for the worker's whole life. */
export class SliceDecoder {
  readonly sink: Sink;
  readonly shaper: Shaper;
  private readonly format: Format;
  private readonly settings: Settings;

  constructor(format: Format, settings: Settings) {
    this.format = format;
    this.settings = settings;
    this.sink = new Sink(format.name, {
      raw: settings.raw,
      estimateTimes: settings.estimateTimes,
      table: onlyTable(format, settings),
    });
    if (isSelective(settings)) this.sink.log = new MessageLog();
    this.shaper = new Shaper(format, this.sink, settings);
  }

  /**
   * Allocates the columns for a worker's first slice group, estimating their size from a trial decode of its start.
   * Letting them grow step by step would leave twice their size behind in discarded buffers.
   */
  reserve(slices: readonly SliceWork[]): void {
    const { sink, settings } = this;
    const total = slices.reduce((sum, { start, end }) => sum + end - start, 0);
    if (total < 4 * TRIAL_BYTES) return;
    const [{ bytes, base, start, whole, state, input, framing: name }] = slices;
    const framing = inputFraming(this.format, name);
    const trial = { bytes, base, start, end: Math.min(whole, start + TRIAL_BYTES) };
    const end = framing.cut(trial, structuredClone(state), settings);
    if (end === start) return;
    sink.input = input;
    framing.read({ ...trial, end }, structuredClone(state), this.format.decoder(sink, settings), sink, settings);
    sink.clearIntoKernel(total / (end - start));
  }

  /** Adds a slice's rows to the sink. A slice with a lookback must be the first since the sink was cleared. */
  decode(work: SliceWork): InputEnd | undefined {
    const { sink, settings } = this;
    const { bytes, base, replay, start, whole, end } = work;
    const framing = adapted(this.format, inputFraming(this.format, work.framing), settings);
    const decoder = this.format.decoder(sink, settings);
    sink.input = work.input;
    sink.defaultTime = Number.NaN;
    sink.defaultSource = settings.source;
    const read = (from: number, to: number, state: FramingState) =>
      framing.read({ bytes, start: from, end: to, base }, structuredClone(state), decoder, sink, settings);

    if (replay < start) {
      read(replay, start, work.state);
      if (work.flushed) decoder.finish();
      sink.clear();
    }
    if (whole > start) read(start, whole, work.state);
    const endState = structuredClone(work.wholeState);
    const readTail = () =>
      end > whole && framing.read({ bytes, start: whole, end, base }, endState, decoder, sink, settings);
    const finish = () => {
      if (framing.isContinued?.(work.wholeState)) return;
      framing.finish?.(endState, sink);
      decoder.finish();
    };
    const ending = work.last ? this.end(readTail, finish) : undefined;
    this.shaper.endSlice();
    return ending;
  }

  /** The first rejected record of each reason. */
  samples(): Decoded['samples'] {
    const { builder, columns } = this.sink.target(REJECTS);
    const inputs = columns.input.data(builder.rows).strings;
    const samples: Decoded['samples'] = {};
    for (let row = 0; inputs && row < builder.rows; row++) {
      samples[REASON_LABELS[columns.reason.values[row]]] ??= {
        input: textOf(stringAt(inputs, columns.input.values[row])),
        offset: columns.input_offset.values[row],
        record: Buffer.from(this.rejected(row).subarray(0, SAMPLE_BYTES)).toString(
          columns.is_line.values[row] ? 'utf8' : 'hex',
        ),
      };
    }
    return samples;
  }

  /** Decodes the end of an input, and records what a later run needs to know if the input grows. */
  private end(readTail: () => void, finish: () => void): InputEnd {
    const { builder, columns } = this.sink.target(REJECTS);
    const gaveRows = (step: () => void) => {
      const before = this.sink.counts.records - this.sink.counts.rejected;
      step();
      return this.sink.counts.records - this.sink.counts.rejected > before;
    };
    const beforeTail = builder.rows;
    const tailDecoded = gaveRows(readTail);
    const first = tailDecoded ? builder.rows : beforeTail;
    const flushed = gaveRows(finish);
    const rows = Array.from({ length: flushed ? 0 : builder.rows - first }, (_, i) => first + i);
    const unsettled = rows.map((row) => [columns.input_offset.values[row], crc32(this.rejected(row))] as const);
    return { tailDecoded, flushed, unsettled };
  }

  private rejected(row: number): Uint8Array {
    const { raw_bytes } = this.sink.target(REJECTS).columns;
    return stringAt(raw_bytes.list, raw_bytes.values[row]);
  }
}
