import { WakelineError } from '../errors.ts';

/** The versions that the rules were measured on, oldest first. */
export const SPARK_VERSIONS = ['3.1', '3.2', '3.5', '4.1'] as const;
/** A version of Spark that there are rules for. */
export type SparkVersion = (typeof SPARK_VERSIONS)[number];
export type Versions = readonly SparkVersion[];

export const upTo = (last: SparkVersion): Versions => SPARK_VERSIONS.slice(0, SPARK_VERSIONS.indexOf(last) + 1);
export const since = (first: SparkVersion): Versions => SPARK_VERSIONS.slice(SPARK_VERSIONS.indexOf(first));

/** The version that was asked for, or else all. */
export function targetVersions(version: string | undefined): Versions {
  const chosen = SPARK_VERSIONS.filter((one) => version === undefined || one === version);
  if (chosen.length > 0) return chosen;
  throw new WakelineError(
    'usage',
    `There are no rules for Spark ${version}. Choose from: ${SPARK_VERSIONS.join(', ')}.`,
  );
}
