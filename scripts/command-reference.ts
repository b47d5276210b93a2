/** `docs/commands.md`: the help of every command. */
import type { Command } from 'commander';
import { buildProgram } from '../src/cli/program.ts';

const INTRODUCTION = `<!-- Made by \`npm run generate\` from the commands' help. -->

# Commands

Data goes to stdout, and progress and messages to stderr. Progress shows only on a terminal. \`NO_COLOR\` turns colour off.

| exit code | meaning |
|---|---|
| 0 | Done. Bad records do not fail a run, unless \`--strict\` is given or nothing could be decoded. |
| 1 | The job failed, or a check found a fault |
| 2 | A wrong call |
| 130 | Interrupted |`;

function helpOf(command: Command): string {
  let text = '';
  command.configureOutput({
    writeOut: (part) => {
      text += part;
    },
    getOutHelpWidth: () => 110,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  return text.trim();
}

export function commandReference(): string {
  const sections = buildProgram().commands.map(
    (command) => `## ${command.name()}\n\n\`\`\`text\n${helpOf(command)}\n\`\`\``,
  );
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}
