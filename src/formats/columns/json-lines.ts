/** One JSON object a line, with the record, or a list of records, under one key. */

import { textOf, utf8 } from '../../tables/strings.ts';
import { inBatch } from '../format.ts';
import { cutLines, isLineEnd, LineReader } from '../lines.ts';
import type { Reason } from '../rejects.ts';
import { ignoresTimes, kernelTimes } from '../time-text.ts';
import { CellTime } from './cell-time.ts';
import { RowFastPath, type Step } from './fast-path.ts';
import { columnsOf, type JsonObject, parse, pathsOf, recordText, timeKeys, timeText, valueAt } from './json-object.ts';
import { ANY_KEY } from './memory-map.ts';
import { findTimeColumn } from './names.ts';
import { RecordList } from './record-list.ts';
import { type ColumnFraming, foundIn, rejectRow } from './rows.ts';

export const JSON_LINES: ColumnFraming = {
  name: 'json-lines',
  cut: cutLines,

  read(span, state, decoder, sink, options) {
    const found = foundIn(state);
    const { rawColumn = found?.record ?? '' } = options;
    const timeColumn = ignoresTimes(options) ? undefined : (options.timeColumn ?? found?.time ?? undefined);
    const seeksTime = found !== undefined && options.timeColumn === undefined && !ignoresTimes(options);
    const times = new CellTime(options.timezone, options.timeFormat);
    const timeOf = (object: JsonObject, line: string): number | undefined => {
      const text = timeColumn === undefined ? '' : timeText(object, line, timeColumn);
      if (!seeksTime) return times.readText(text);
      // This line may have its time under a different key than the first lines did.
      return times.readOrWarn(text.trim() || (findTimeColumn(columnsOf(object, line), times)?.values[0] ?? ''), sink);
    };
    const decodePlain = (start: number, end: number) => void decoder.decode(span.bytes, start, end, span.base, true);
    const decode = (start: number, end: number): Reason | undefined => {
      const line = textOf(span.bytes, start, end);
      const object = parse(line);
      const text = object ? recordText(valueAt(object, rawColumn)) : '';
      // The user did not name the key, so the file may mix JSON with plain log lines. Try this line as a record.
      if (text.trim() === '' && options.rawColumn === undefined) return decodePlain(start, end);
      if (!object) return 'malformed';
      if (text.trim() === '') return 'unrecognised';
      const cell = utf8(text);
      const time = timeOf(object, line);
      // The record's offsets count from the line's start, so it must not be longer than the line. It can be longer only
      // if the line is not valid UTF-8.
      if (time === undefined || cell.length > end - start) return 'malformed';
      sink.defaultTime = time;
      decoder.decode(cell, 0, cell.length, span.base + start, true);
      sink.defaultTime = Number.NaN;
      return undefined;
    };
    const rows = new RowFastPath(span, rawColumn, timeColumn);
    const timeBytes = seeksTime && timeColumn === undefined ? ANY_KEY : rows.timeBytes;
    const list = new RecordList();
    const readPlain: Step = (kernel, address, base) => {
      const stop = kernel.listJsonRecords(address, base, kernelTimes(options), rows.rawBytes, timeBytes);
      list.handTo(decoder, sink);
      return stop;
    };
    const lines = new LineReader(sink);
    lines.reset(span.bytes, span.start, span.end, span.base);
    inBatch(decoder, () => {
      for (;;) {
        lines.end = rows.take(lines.end, readPlain);
        if (!lines.next()) return;
        const reason = decode(lines.start, lines.end);
        if (reason) rejectRow(sink, reason, span, lines.start, lines.end);
      }
    });
  },

  rewind({ bytes, start, end }, distance) {
    let at = Math.max(start, end - distance);
    while (at > start && !isLineEnd(bytes[at - 1])) at--;
    return at;
  },

  sample(head, { rawColumn, timeColumn }) {
    const rows = textOf(head)
      .split(/[\r\n\ufeff]+/)
      .flatMap((line) => [parse(line) ?? []].flat().map((object) => ({ line, object })));
    const isMissing = (name?: string) =>
      name && rows.every(({ object }) => timeKeys(object, name).some((key) => valueAt(object, key) === undefined));
    return {
      columns: [...new Set(rows.flatMap(({ object }) => pathsOf(object)))],
      // A first line may be longer than what we see.
      missing: rows.length > 0 ? [rawColumn, timeColumn].find(isMissing) : undefined,
      times: timeColumn === undefined ? [] : rows.map(({ object, line }) => timeText(object, line, timeColumn)),
    };
  },
};
