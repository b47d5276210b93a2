/** Updates the footer keys in which pandas and Spark describe a file, so that they match the repaired columns. */
import type { Schema } from 'apache-arrow';
import { WakelineError } from '../../errors.ts';
import { jsonOrNothing } from '../../parquet/labels.ts';
import { SPARK_VERSION_KEY } from '../rules.ts';
import { SPARK_SCHEMA_KEY } from '../spark-schema.ts';
import type { Change } from './change.ts';
import type { Plan } from './plan.ts';
import { repairSparkSchema } from './spark-schema.ts';

interface Pandas {
  index_columns?: unknown[];
  columns?: { field_name?: string; numpy_type?: string }[];
}

/** pandas finds columns by their stored names, and casts them back to the types that it wrote. */
function pandasKey(json: string, changes: readonly Change[]): string {
  const pandas = jsonOrNothing(json) as Pandas | null | undefined;
  if (!Array.isArray(pandas?.columns) || !Array.isArray(pandas.index_columns)) return json;
  const changeOf = (kind: Change['kind'], name: unknown) =>
    changes.findLast((one) => one.kind === kind && one.column === name);
  const renamed = <T>(name: T) => changeOf('name', name)?.to ?? name;
  const columns = pandas.columns.map((column) => {
    // A column's type may change twice, once for Spark and once to match its table. The last change counts.
    const type = changeOf('type', column?.field_name)?.to;
    const nullableInteger = /^U?Int/.test(column?.numpy_type ?? '') && type?.startsWith('int');
    const retyped = type && { numpy_type: nullableInteger ? type.replace('int', 'Int') : 'object' };
    return { ...column, ...retyped, field_name: renamed(column?.field_name) };
  });
  return JSON.stringify({ ...pandas, columns, index_columns: pandas.index_columns.map(renamed) });
}

/** Names the calendar of old dates, which Spark 3 will not guess. Gives the change, if it made one. */
function nameCalendar(keys: Map<string, string>, { oldDates }: Plan, file: string): Change[] {
  const version = keys.get(SPARK_VERSION_KEY);
  if (version === undefined) {
    if (oldDates.size === 0) return [];
    // Spark 2 wrote its schema but not its version, and counted in the Julian calendar before 1582.
    const [named, calendar] = keys.has(SPARK_SCHEMA_KEY) ? ['2.4.0', "Spark 2's"] : ['3.0.0', 'Gregorian'];
    keys.set(SPARK_VERSION_KEY, named);
    return [{ kind: 'calendar', from: 'unnamed', to: `${calendar} (${SPARK_VERSION_KEY} = ${named})` }];
  }
  // These are the comparisons that Spark makes. It moved INT96 to the new calendar a release after the other types.
  const isOldInt96 = version < '3.1.0' || keys.has('org.apache.spark.legacyINT96');
  const isOldInt64 = version < '3.0.0' || keys.has('org.apache.spark.legacyDateTime');
  const int96 = [...oldDates].find(({ kind }) => kind === 'int96');
  if (!int96 || isOldInt96 === isOldInt64) return [];
  const cause = `"${int96.path}" has INT96 timestamps before 1900, in another calendar than the rest of the file`;
  throw new WakelineError('input', `Cannot repair ${file}: ${cause}. Rewrite it with Spark, which knows both.`);
}

/**
 * Updates the schema's metadata in place, and returns the changes. Call it after the last row, because it depends on
 * whether old dates were seen.
 */
export function repairKeys({ metadata: keys, fields }: Schema, plan: Plan, file: string): Change[] {
  const calendar = nameCalendar(keys, plan, file);
  const pandas = keys.get('pandas');
  if (pandas !== undefined && plan.changes.length > 0) keys.set('pandas', pandasKey(pandas, plan.changes));
  return [...calendar, ...repairSparkSchema(keys, fields, plan.changes)];
}
