import type { Writable } from 'node:stream';
import { isRejects } from '../convert/layout.ts';
import type { Output, Unit } from '../convert/output/output.ts';
import { SingleOutput } from '../convert/output/single-output.ts';
import type { Settings } from '../convert/settings.ts';
import type { Workers } from '../convert/workers.ts';
import { InputIndex } from '../dataset/input-index.ts';
import type { Format } from '../formats/format.ts';

/** The output of `capture -o -`: one Arrow stream that takes the rows of every journal segment in turn. */
export class LiveStream implements Output {
  readonly name: string;
  /** Always empty. A stream has no record of earlier conversions, so no input is skipped as already done. */
  readonly index = new InputIndex();
  private readonly single: SingleOutput;
  private format: Format;
  private hasRows = false;

  private constructor(single: SingleOutput, format: Format) {
    this.name = single.name;
    this.single = single;
    this.format = format;
  }

  /** `format` gives the stream its schema if no row ever comes. */
  static async open(
    target: { output: Writable; rejects?: string },
    format: Format,
    settings: Settings,
    workers: Workers,
  ) {
    return new LiveStream(await SingleOutput.open(target, settings, workers), format);
  }

  admit(format: Format): void {
    this.format = format;
  }

  begin(): Unit {
    return {
      add: (delivery) => {
        // The first rows fix the stream's table. Rejects must not: junk that arrives before the first real record is
        // rejected under a guessed format.
        if (!isRejects(delivery.table)) {
          this.single.admit(this.format);
          this.hasRows = true;
        }
        return this.single.add(delivery);
      },
      written: () => this.single.written(),
      publish: async () => 0,
      discard: async () => {},
    };
  }

  async end(): Promise<void> {
    if (!this.hasRows) this.single.admit(this.format);
    await this.single.publish();
  }

  discard(): Promise<void> {
    return this.single.discard();
  }
}
