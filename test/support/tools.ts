/** The programs that `.ci/install-tools` installs. A missing one fails the test that needs it. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { run } from './command.ts';

const TOOLS = process.env.WAKELINE_TOOLS ?? join(homedir(), '.cache/wakeline-tools');

export function tool(...path) {
  const found = join(TOOLS, ...path);
  if (!existsSync(found)) throw new Error(`${found} is missing. Run .ci/install-tools.`);
  return found;
}

/** The environment in which a Spark version runs, on loopback only. */
export function sparkEnv(version) {
  const prefix = tool(`spark-${version}`);
  return {
    JAVA_HOME: existsSync(join(prefix, 'lib/jvm')) ? join(prefix, 'lib/jvm') : prefix,
    // The sessions are too short to repay the optimising compiler or a concurrent collector.
    JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC',
    PYSPARK_PYTHON: join(prefix, 'bin/python'),
    SPARK_LOCAL_IP: '127.0.0.1',
    TZ: 'UTC',
  };
}

/** Runs Python, by default with pyarrow, pandas, polars and GeoPandas. Gives the JSON on its last line of output. */
export async function python(script, args = [], version = '4.1') {
  const env = sparkEnv(version);
  const { code, stdout, stderr } = await run(env.PYSPARK_PYTHON, ['-c', `import json, sys\n${script}`, ...args], {
    env,
  });
  expect(code, stderr.slice(-4000)).toBe(0);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

const SESSION = `
import tempfile
from pyspark.sql import SparkSession
spark = (SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
  .config("spark.driver.bindAddress", "127.0.0.1").config("spark.driver.host", "127.0.0.1")
  .config("spark.sql.warehouse.dir", tempfile.gettempdir() + "/wakeline-warehouse").getOrCreate())
`;

/** As `python`, with `spark` as a session that has default read options. */
export const spark = (version, script, args = []) => python(SESSION + script, args, version);
