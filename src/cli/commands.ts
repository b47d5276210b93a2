import type { Command } from 'commander';
import { captureCommand } from './capture.ts';
import { checkCommand } from './check.ts';
import { compactCommand } from './compact.ts';
import { convertCommand } from './convert.ts';
import { publishCommand } from './publish.ts';
import { queryCommand } from './query.ts';
import { rawCommand } from './raw.ts';
import { repairCommand } from './repair.ts';
import { reportCommand } from './report.ts';
import { schemaCommand } from './schema.ts';
import { verifyCommand } from './verify.ts';

/** In the order of the help. Each command imports its work inside its action, so that `--help` stays quick. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  convertCommand,
  captureCommand,
  publishCommand,
  verifyCommand,
  checkCommand,
  repairCommand,
  schemaCommand,
  queryCommand,
  rawCommand,
  compactCommand,
  reportCommand,
];
