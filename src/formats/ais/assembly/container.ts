/**
 * Tracks the input offset and the default time of the text being scanned. They come from what wraps the text, such as a
 * row of a CSV. In a `RecordList`, they change with each record.
 */
import { LIST_BASES, LIST_COUNT, LIST_ENDS, LIST_TIMES } from '../../columns/memory-map';

/** The input offset of address 0, and the time of lines that carry none. */
export let base: f64 = 0;
export let time: f64 = 0;

/** `base` and `time` are valid up to this address. */
let end = 0;
let nextRecord = 0;
/** The distance from the list's own text to the copy that is being scanned. */
let shift = 0;

/**
 * Starts a scan. `record` is -1 for plain text. For a `RecordList` it is the index of a record at or before the scan's
 * start, and adding `givenBase` to an address then gives the address in the list's own text.
 */
export function open(givenBase: f64, givenTime: f64, record: i32): void {
  base = givenBase;
  time = givenTime;
  end = record < 0 ? i32.MAX_VALUE : 0;
  nextRecord = record;
  shift = record < 0 ? 0 : (-givenBase as i32);
}

/** Moves on to the record that holds this address. */
export function moveTo(address: i32): void {
  for (; address > end && nextRecord < load<i32>(LIST_COUNT); nextRecord++) {
    end = load<i32>(nextRecord << 2, LIST_ENDS) + shift;
    base = load<f64>(nextRecord << 3, LIST_BASES) - shift;
    time = load<f64>(nextRecord << 3, LIST_TIMES);
  }
}
