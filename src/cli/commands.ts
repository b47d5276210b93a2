import type { Command } from 'commander';

/** In the order of the help. Each command imports its work inside its action, so that `--help` stays quick. */
export const COMMANDS: readonly ((program: Command) => void)[] = [];
