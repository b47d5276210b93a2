/** Finds options that do not apply to any of the inputs. They cause a warning, never an error. */
import type { DecodeOptions } from './format.ts';

/** How an input is read: the names of its format and its framing. */
export interface InputType {
  readonly format: string;
  readonly framing: string;
}

/** The options that apply only to some inputs. */
const APPLIES: { readonly [N in keyof DecodeOptions]: (format: string, framing: string) => boolean } = {
  ignoreChecksums: (format) => format === 'ais',
  estimateTimes: (format) => format === 'ais',
  receiver: (format) => format === 'modes',
  startTime: (format, framing) => (format === 'modes' && !framing.includes('pcap')) || framing === 'f1raw',
  timeFormat: (format, framing) => format !== 'f1' && framing !== 'beast',
  allCars: (format) => format === 'f1',
  port: (_, framing) => framing.includes('pcap'),
};

export const UNUSED_OPTION = 'unused_option:';

/** The warnings, such as `unused_option:receiver`, for the options that apply to none of these inputs. */
export const unusedOptions = (options: DecodeOptions, inputs: readonly InputType[]): string[] =>
  Object.entries(APPLIES)
    .filter(([name]) => inputs.length > 0 && (options[name as keyof DecodeOptions] ?? false) !== false)
    .filter(([, applies]) => !inputs.some(({ format, framing }) => applies(format, framing)))
    .map(([name]) => UNUSED_OPTION + name);
