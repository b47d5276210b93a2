/** Users' programs and scripts depend on every line of surface.txt. Lines may be added (`vitest -u`), never removed. */
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { buildProgram } from '../../src/cli/program.ts';
import { run } from '../support/command.ts';
import { ROOT } from '../support/files.ts';

const ENTRY = join(ROOT, 'dist/index.d.ts');
const program = ts.createProgram([ENTRY], {
  module: ts.ModuleKind.NodeNext,
  strict: true,
  types: [],
  lib: ['lib.es2023.d.ts'],
});
const checker = program.getTypeChecker();

/** The function that an export wraps, or else the export itself. */
const unwrapped = (symbol) =>
  symbol.flags & ts.SymbolFlags.Variable ? checker.getTypeOfSymbol(symbol).getSymbol() : symbol;

const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ENTRY))).map((alias) => ({
  name: alias.name,
  symbol: unwrapped(alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias),
}));

const isOurs = ({ declarations }) => !declarations[0].getSourceFile().fileName.includes('node_modules');

/** A function's parameters, a union's choices, or an object's properties. */
function membersOf(symbol) {
  if (symbol.flags & ts.SymbolFlags.Function) return symbol.valueDeclaration.parameters.map(({ name }) => name.text);
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  if (type.isUnion()) return type.types.map(({ value }) => value).sort();
  return type
    .getProperties()
    .filter(isOurs)
    .map(({ name, flags }) => name + (flags & ts.SymbolFlags.Optional ? '?' : ''))
    .sort();
}

function commandLines() {
  return buildProgram().commands.map((command) => [
    `command ${command.name()} ${command.usage()}`,
    command.options.map(({ flags }) => flags.replace(/ [<[].*/, ' …')).sort(),
  ]);
}

test('the exports with their members, and the commands with their flags, are those that were published', async () => {
  const exports = exported.map(({ name, symbol }) => [
    `${symbol.flags & ts.SymbolFlags.Value ? 'value' : 'type'} ${name}`,
    membersOf(symbol),
  ]);
  const text = [...commandLines(), ...exports]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([heading, members]) => `${[heading, ...members].join('\n  ')}\n`);
  await expect(text.join('')).toMatchFileSnapshot('surface.txt');
});

test('every export has a doc comment', () => {
  const bare = exported.filter(({ symbol }) => symbol.getDocumentationComment(checker).length === 0);
  expect(bare.map(({ name }) => name)).toEqual([]);
});

const node = (text) => run(process.execPath, ['--input-type=module', '-e', text], { cwd: ROOT });

test('the package gives the values that its types declare, and no path into it', async () => {
  const { stdout, stderr } = await node(`
    const inner = await import('wakeline/dist/errors.js').catch(({ code }) => code);
    console.log(JSON.stringify([Object.keys(await import('wakeline')), inner]));`);
  const values = exported.filter(({ symbol }) => symbol.flags & ts.SymbolFlags.Value).map(({ name }) => name);
  expect(JSON.parse(stdout), stderr).toEqual([values.sort(), 'ERR_PACKAGE_PATH_NOT_EXPORTED']);
});

test('importing it loads neither DuckDB, the AWS SDK nor any other package that only some calls need', async () => {
  const hook = `import { writeSync } from 'node:fs';
    export const load = (url, context, next) => writeSync(1, url + '\\n') && next(url, context);`;
  const { stdout } = await node(`
    import { createRequire, register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    await import('wakeline');
    console.log(Object.keys(createRequire(import.meta.url).cache).join('\\n'));`);
  const names = stdout
    .match(/(?<=node_modules\/)(@[^/]+\/)?[^/]+/g)
    .map((name) => name.replace(/^@napi-rs\/|-(linux|darwin|win32).*/g, ''));
  expect([...new Set(names)].sort()).toEqual(['@date-fns/tz', 'apache-arrow', 'flatbuffers', 'hyparquet', 'tslib']);
});
