/** A table that rows are added to. The sink's `Target` is one. */
interface LoggedTable {
  readonly schema: { readonly name: string };
}

function withRoom<A extends Int32Array | Float64Array>(array: A, length: number, make: new (length: number) => A): A {
  if (length <= array.length) return array;
  const larger = new make(2 * length);
  larger.set(array);
  return larger;
}

/**
 * Which rows and how many records belong to each message. A filter needs this to drop a message from all tables at
 * once, so a sink keeps one only when messages may be dropped.
 */
export class MessageLog {
  count = 0;
  /** The time of each message, or NaN, and its number of records. */
  times = new Float64Array(0);
  records = new Int32Array(0);
  private readonly byTarget = new Map<LoggedTable, { messages: Int32Array<ArrayBuffer> }>();

  open(time: number): void {
    this.times = withRoom(this.times, this.count + 1, Float64Array);
    this.records = withRoom(this.records, this.count + 1, Int32Array);
    this.times[this.count] = time;
    this.records[this.count++] = 0;
  }

  /** Assigns the rows from `start` up to `end` to a message, by default the one that was last opened. */
  addRows(target: LoggedTable, start: number, end: number, message = this.count - 1): void {
    let own = this.byTarget.get(target);
    if (!own) {
      own = { messages: new Int32Array(0) };
      this.byTarget.set(target, own);
    }
    own.messages = withRoom(own.messages, end, Int32Array);
    for (let row = start; row < end; row++) own.messages[row] = message;
  }

  addRecords(records: number): void {
    this.records[this.count - 1] += records;
  }

  /** The message of each row of a table. */
  messagesOf(table: string): Int32Array {
    for (const [target, { messages }] of this.byTarget) if (target.schema.name === table) return messages;
    return new Int32Array(0);
  }

  clear(): void {
    this.count = 0;
  }
}
