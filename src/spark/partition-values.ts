/** Spark guesses the type of a partition column from the names of its folders. */
import { NULL_FOLDER } from '../read/path-columns.ts';
import { type Observation, warning } from './finding.ts';
import { MAX_PRECISION } from './rules.ts';

/** What Java parses as a number, which may end in the letter of its type. */
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?[df]?$/i;
const DATE = /^\d{4}-\d\d-\d\d$/;

/** The number that Spark reads a folder's value as, if that prints differently: `007` becomes `7`. */
function changedNumber(value: string): string | undefined {
  if (!NUMBER.test(value)) return undefined;
  const isWhole = /^[+-]?\d+$/.test(value) && value.length <= MAX_PRECISION;
  const number = isWhole ? BigInt(value) : Number.parseFloat(value);
  return value === `${number}` || value === `${number}.0` ? undefined : `${number}`;
}

export function* checkPartition(column: string, folders: ReadonlySet<string>): Generator<Observation> {
  const values = [...folders].filter((value) => value !== NULL_FOLDER);
  const changed = values.find((value) => changedNumber(value) !== undefined);
  if (changed !== undefined) {
    // If other folders have text values, the column becomes text. Spark 3.1 then still prints the parsed number, where
    // later versions keep the folder's spelling.
    const versions = values.every((value) => NUMBER.test(value)) ? undefined : (['3.1'] as const);
    yield {
      ...warning(`reads the folder ${column}=${changed} as the number ${changedNumber(changed)}`, versions),
      rule: 'partition-number',
      column,
      remedy: 'Set spark.sql.sources.partitionColumnTypeInference.enabled to false, or keep the column in the files.',
    };
  }
  const odd = values.find((value) => !DATE.test(value));
  if (odd !== undefined && values.some((value) => DATE.test(value))) {
    yield {
      ...warning(`reads the dates as text because of the folder ${column}=${odd}, so filters compare them as text`),
      rule: 'partition-date',
      column,
      remedy: 'Name that folder with a date, such as 0001-01-01.',
    };
  }
}
