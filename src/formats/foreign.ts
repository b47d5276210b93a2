/** Recognises logs of related standards that Wakeline does not read, so that an error can name them. */

interface Foreign {
  /** What the error message says about it. */
  readonly description: string;
  /** Each matches one of its records, as some program writes it. */
  readonly patterns: readonly RegExp[];
}

const NMEA_2000: Foreign = {
  description: 'NMEA 2000, which Wakeline does not read. Convert its AIS messages to NMEA 0183 sentences first.',
  patterns: [
    // candump, as a log and on the screen. NMEA 2000 has identifiers of 29 bits.
    /\b\w{0,8}can\w{0,8} +[01][\dA-F]{7}(?:#[\dA-F]{2}| +\[\d\] )/i,
    /^<0x[\dA-F]{8}> \[\d\] /i,
    // Actisense: N2K ASCII, and the binary records of an NGT-1.
    /^A\d{6}(?:\.\d{1,3})? [\dA-F]{5} [\dA-F]{5} [\dA-F]{2}/i,
    // biome-ignore lint/suspicious/noControlCharactersInRegex: those records lie between DLE STX and DLE ETX
    /\x10\x03\x10\x02\ufffd/,
    // canboat: plain (priority, PGN, source, destination, length, bytes) and JSON.
    /,[0-7],\d{5,6},\d{1,3},\d{1,3},\d{1,3}(?:,[\dA-F]{2}){2}/i,
    /"pgn"\s*:\s*\d{5,6}\b/,
    // Yacht Devices RAW.
    /^\d\d:\d\d:\d\d\.\d{3} [RT] [\dA-F]{8} [\dA-F]{2}/i,
    // In sentences: SeaSmart, MiniPlex and iKonvert.
    /\$(?:PCDIN|MXPGN),[\dA-F]{6},|!PDGY,\d{5,6},/i,
  ],
};

const UAT: Foreign = {
  description:
    'UAT (978 MHz ADS-B, as dump978 writes it), which Wakeline does not read. uat2esnt turns it into Mode S frames.',
  patterns: [
    // A downlink message has 18 or 34 bytes, and an uplink 432, of which a sample shows only the start.
    /(?:^|[\s,])(?:-(?:[\dA-F]{36}|[\dA-F]{68});|\+[\dA-F]{128})/i,
    /"address_qualifier"\s*:/,
  ],
};

const kindOf = (line: string): Foreign | undefined =>
  [NMEA_2000, UAT].find(({ patterns }) => patterns.some((pattern) => pattern.test(line)));

export const isForeign = (line: string): boolean => kindOf(line) !== undefined;

/** Describes the standard of the first line that belongs to one of these, if any line does. */
export const describeForeign = (lines: readonly string[]): string | undefined =>
  kindOf(lines.find(isForeign) ?? '')?.description;
