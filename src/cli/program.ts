import { Command } from 'commander';
import { stopSigning } from '../io/s3-options.ts';
import { DESCRIPTION, VERSION } from '../version.ts';
import { captureCommand } from './capture.ts';
import { checkCommand } from './check.ts';
import { compactCommand } from './compact.ts';
import { convertCommand } from './convert.ts';
import { infoCommand } from './info.ts';
import { publishCommand } from './publish.ts';
import { queryCommand } from './query.ts';
import { rawCommand } from './raw.ts';
import { removeCommand } from './remove.ts';
import { repairCommand } from './repair.ts';
import { reportCommand } from './report.ts';
import { schemaCommand } from './schema.ts';
import { verifyCommand } from './verify.ts';

/** In the order of the help. Each command imports its work inside its action, so that `--help` stays quick. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  convertCommand,
  captureCommand,
  publishCommand,
  verifyCommand,
  checkCommand,
  repairCommand,
  schemaCommand,
  queryCommand,
  rawCommand,
  infoCommand,
  compactCommand,
  removeCommand,
  reportCommand,
];

/** The commands that take no `s3://` URL. */
const LOCAL_ONLY = ['query', 'repair', 'report'];

function addS3Options(command: Command): void {
  command.option('--no-sign-request', 'use S3 without credentials, as for a public bucket').hook('preAction', () => {
    if (!command.opts().signRequest) stopSigning();
  });
}

export function buildProgram(): Command {
  const program = new Command('wakeline')
    .description(DESCRIPTION)
    .version(VERSION)
    .showHelpAfterError('Add --help for the options.')
    .exitOverride();
  for (const register of COMMANDS) register(program);
  for (const command of program.commands) if (!LOCAL_ONLY.includes(command.name())) addS3Options(command);
  return program;
}
