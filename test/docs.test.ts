import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { buildProgram } from '../src/cli/program.ts';
import { wakeline } from './support/command.ts';
import { filesBelow, ROOT } from './support/files.ts';

const PAGES = ['README.md', ...filesBelow(join(ROOT, 'docs')).map((file) => `docs/${file}`)].filter((file) =>
  file.endsWith('.md'),
);
const COMMANDS = buildProgram().commands;

/** As GitHub makes them. */
const anchorsOf = (path) =>
  [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link of the manual leads somewhere', () => {
  const links = PAGES.flatMap((page) =>
    [...readFileSync(join(ROOT, page), 'utf8').matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].map(
      ([, file, anchor]) => ({
        page,
        target: file ? join(ROOT, dirname(page), file) : join(ROOT, page),
        anchor,
      }),
    ),
  );
  expect(links.length).toBeGreaterThan(PAGES.length);
  const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
});

test('every flag in an example of the manual is one of its command', () => {
  const text = PAGES.map((page) => readFileSync(join(ROOT, page), 'utf8')).join('\n');
  for (const command of COMMANDS) {
    const examples = text.match(new RegExp(`wakeline ${command.name()} [^|\`#\n]*`, 'g'));
    const flags = examples.flatMap((example) => example.match(/(?<= )--[a-z][a-z\d-]*/g) ?? []);
    expect(command.options.map(({ long }) => long).concat('--help')).toEqual(expect.arrayContaining(flags));
  }
});

test.each(COMMANDS.map((command) => command.name()))('the help of %s has examples', async (name) => {
  const { code, stdout } = await wakeline([name, '--help']);
  expect(code).toBe(0);
  expect(stdout).toContain(`Examples:\n  wakeline ${name}`);
});
