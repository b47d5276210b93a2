/** The options that several commands have. Their names are those of the library's options. */

import { type Command, Option } from 'commander';
import { COMPRESSIONS, WRITERS } from '../parquet/choices.ts';
import { byteSize, list, place, timeWindow, wholeNumber } from './parse.ts';
import { box, ids, types } from './shape-values.ts';

/** Adds the options for decoding. With `isLive`, it leaves out those that apply only to recorded files. */
export function addDecodeOptions(command: Command, { isLive = false } = {}): void {
  command
    .optionsGroup('Reading:')
    .option('--format <name>', 'ais, sbs, modes, f1, or an archive such as noaa (default: recognised from the content)')
    .option('--source <name>', 'the station of records that name none')
    .option('--timezone <zone>', 'the IANA zone of times that name none (default: UTC)')
    .option('--ignore-checksums', 'AIS: decode sentences whose checksum is wrong')
    .option('--receiver <lat,lon>', 'Mode S: where the receiver stands, for surface positions', place)
    .option('--all-cars', 'F1: keep the rows of unused car slots');
  if (isLive) return;
  command
    .option('--estimate-times', "AIS: date messages that have no time by the log's GPS sentences or base stations")
    .option('--start-time <time>', 'when the first Mode S frame with ticks was heard, or an .f1raw began')
    .option('--port <number>', 'take only this UDP port from a packet capture', wholeNumber)
    .option('--raw-column <name>', 'CSV or JSON lines: the column that holds the record (default: found)')
    .option('--time-column <name>', 'CSV or JSON lines: the column that holds its time, or two as in Date,Time')
    .option('--time-format <pattern>', "how times are written, as in '%d.%m.%Y %H:%M:%S', or none to ignore them");
}

/** Adds --from, --until, --bbox and --ids, which work both when writing a dataset and when reading one. */
export function addSelectionOptions(command: Command, heading = 'Selecting:'): void {
  command
    .optionsGroup(heading)
    .option('--from <time>', 'keep what was received from this date or time on')
    .option('--until <time>', 'keep what was received before this date or time')
    .option('--bbox <w,s,e,n>', 'keep positions in this box, and messages that have none', box)
    .option('--ids <list or file>', 'keep these MMSIs or ICAO addresses', ids);
}

/** Adds the selection options, plus --types and --dedupe, which can be applied only while decoding. */
export function addFilterOptions(command: Command, heading: string): void {
  addSelectionOptions(command, heading);
  command
    .option('--types <list>', 'keep these kinds of message, as in 1-3,5 or msg_3 or lap_data', types)
    .option('--dedupe <window>', 'keep one copy of a message within this time, as in 10s', timeWindow);
}

export function addShapeOptions(command: Command): void {
  // Commander makes `raw` true when --no-raw is absent. We need undefined, so that a dataset's stored choice applies.
  command.hook('preAction', () => {
    if (command.getOptionValueSource('raw') === 'default') command.setOptionValue('raw', undefined);
  });
  command
    .optionsGroup('Shaping:')
    .option('--no-raw', 'leave out the original records and their offsets')
    .option('--table <name>', 'write only this table')
    .option('--partition <keys>', 'folders by day, hour or kind, or several, as in day,kind', list);
  addFilterOptions(command, 'Shaping:');
  command
    .option('--geometry', 'add a GeoParquet point column')
    .option('--h3 <resolution>', 'add the H3 cell, at a resolution from 0 to 15', wholeNumber);
}

export function addWriteOptions(command: Command, { compression = true } = {}): void {
  command.optionsGroup('Writing:');
  if (compression)
    command.addOption(new Option('--compression <codec>', 'the codec (default: snappy)').choices(COMPRESSIONS));
  command
    .option('--row-group-size <rows>', 'the most rows in a row group', wholeNumber)
    .option('--max-file-size <size>', "about how large a dataset's files get (default: 512MB)", byteSize)
    .addOption(new Option('--writer <name>', 'the encoder (default: direct)').choices(WRITERS))
    .addOption(
      new Option('--verify <depth>', 'what is read back before publishing (default: first)').choices(['first', 'deep']),
    )
    .option('--threads <count>', 'worker threads (default: one a usable core)', wholeNumber);
}
