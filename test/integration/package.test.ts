/** The package as users get it: installed outside the checkout, on a machine with Node and git but no compiler. */
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { beforeAll, describe, expect, test } from 'vitest';
import { freshCheckout } from '../support/checkout.ts';
import { run, succeed } from '../support/command.ts';
import { from, sql } from '../support/duckdb.ts';
import { filesBelow, fixture, ROOT, scratch } from '../support/files.ts';
import { tool } from '../support/tools.ts';

const SBS = fixture('sbs/readsb.sbs');
const LINES = readFileSync(SBS, 'utf8').trim().split(/\r?\n/);
const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

const sources = {};
let packed;

beforeAll(async () => {
  // A copy, since packing builds afresh and other tests run from dist/.
  const checkout = await freshCheckout();
  const cwd = checkout;
  sources['git URL'] = `git+${pathToFileURL(checkout)}`;

  // What a developer's checkout also holds.
  symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'));
  for (const folder of ['dist', 'spark/__pycache__']) {
    mkdirSync(join(checkout, folder));
    writeFileSync(join(checkout, folder, 'stale.js'), '');
  }
  const output = await succeed('npm', ['pack', '--json', '--silent'], { cwd });
  const [{ filename, files }] = JSON.parse(output);
  sources.tarball = join(checkout, filename);
  packed = { checkout, files: files.map(({ path }) => path) };
});

describe('the tarball', () => {
  test('holds the code, its types, the schemas and the Python scripts, and nothing else', () => {
    const modules = filesBelow(join(ROOT, 'src')).filter((file) => /(?<!\.d|\/assembly\/.*)\.ts$/.test(file));
    const built = modules.flatMap((file) => ['.js', '.d.ts'].map((ending) => `dist/${file.replace(/\.ts$/, ending)}`));
    const schemas = filesBelow(join(ROOT, 'schemas')).map((file) => `schemas/${file}`);
    const top = readdirSync(ROOT).filter((name) => /^(README|LICENSE|package\.json)/.test(name));
    const rest = packed.files.filter((file) => !file.startsWith('dist/'));
    expect(rest.sort()).toEqual([...schemas, ...top, 'spark/convert_archive.py', 'spark/sync_iceberg.py'].sort());
    expect(packed.files).toEqual(expect.arrayContaining([...built, 'dist/worker.js', 'dist/worker-licences.txt']));
    expect(packed.files.filter((file) => file.endsWith('.wasm')).sort()).toEqual(
      ['ais', 'archives', 'columns', 'encoder', 'sbs'].map((kernel) => `dist/${kernel}.wasm`),
    );
    expect(packed.files).not.toContain('dist/stale.js');
  });

  test('declares every package that its code imports', () => {
    const imported = packed.files
      .filter((file) => file.endsWith('.js'))
      .flatMap((file) => ts.preProcessFile(readFileSync(join(packed.checkout, file), 'utf8'), true, true).importedFiles)
      .filter(({ fileName }) => !fileName.startsWith('.') && !isBuiltin(fileName))
      .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
    expect(imported).toContain('@duckdb/node-api');
    expect(imported.filter((name) => !(name in MANIFEST.dependencies))).toEqual([]);
  });
});

const PROGRAM = `
import { convert, createDecoder, type Summary, WakelineError } from 'wakeline';
import schema from 'wakeline/schemas/adsb_messages.json' with { type: 'json' };

const [input] = process.argv.slice(2);
const summary: Summary = await convert({ inputs: [input], output: 'by-library', threads: 2, compression: 'zstd' });
const decoder = createDecoder({ format: 'sbs' });
decoder.push(await (await import('node:fs/promises')).readFile(input));
decoder.end();
const rows: number = decoder.take()[0].batch.numRows;
const code = await convert({ inputs: ['missing'], output: 'none' }).catch((error: unknown) =>
  error instanceof WakelineError ? error.code : 'foreign',
);
console.log(JSON.stringify({ decoded: summary.decoded, rows, code, columns: schema.columns.length > 0 }));
`;

const WRONG_PROGRAM = `
import { convert } from 'wakeline';
const summary = await convert({ inputs: ['a'], output: 'b', compression: 'lzma' });
export const records: string = summary.records;
`;

describe.each([
  ['tarball', 20],
  ['tarball', 24],
  ['git URL', 20],
  ['git URL', 24],
])('installed from a %s on Node %i', (source, version) => {
  const cwd = scratch();
  const env = { NODE_PATH: '' };
  const installed = (args) => run(join(cwd, 'node_modules/.bin/wakeline'), args, { cwd, env });

  beforeAll(async () => {
    const bin = scratch();
    for (const name of ['sh', 'git', 'sed', 'basename', 'uname']) {
      symlinkSync((await succeed('sh', ['-c', `command -v ${name}`])).trim(), join(bin, name));
    }
    env.PATH = [tool(`node-${version}`, 'bin'), bin].join(delimiter);
    expect(await succeed('node', ['--version'], { env })).toMatch(`v${version}.`);
    writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
    await succeed('npm', ['install', '--engine-strict', '--prefer-offline', '--no-audit', sources[source]], {
      cwd,
      env,
    });
  });

  test('the command converts a file on workers', async () => {
    const converted = await installed(['convert', SBS, '-o', 'out', '--threads', '2']);
    expect(converted.code, converted.stderr).toBe(0);
    const rows = await sql(`select raw from ${from(join(cwd, 'out'), 'adsb_messages')}`);
    expect(rows.map(({ raw }) => raw)).toEqual(LINES);
    expect((await installed(['--version'])).stdout.trim()).toBe(MANIFEST.version);
  });

  test('nothing that was installed has an install script', () => {
    const { packages } = JSON.parse(readFileSync(join(cwd, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages)).toContain('node_modules/lz4-napi');
    expect(Object.keys(packages).filter((path) => packages[path].hasInstallScript)).toEqual([]);
  });

  test('every part of the AWS SDK has the version that we pin, since later ones drop Node 20', () => {
    const { packages } = JSON.parse(readFileSync(join(cwd, 'package-lock.json'), 'utf8'));
    const parts = Object.keys(packages).flatMap((path) => {
      const name = /@(aws|aws-sdk|smithy)\/[^/]+$/.exec(path)?.[0];
      return name ? [[name, packages[path].version]] : [];
    });
    expect(parts.map(([name]) => name)).toContain('@smithy/core');
    expect(parts).toEqual(parts.map(([name]) => [name, MANIFEST.dependencies[name]]));
  });

  test("Kafka's client is left out, and the command says how to get it", async () => {
    const { code, stderr } = await installed(['publish', SBS, '--to', 'kafka://broker.invalid/topic']);
    expect(code).toBe(1);
    expect(stderr).toContain('npm install @confluentinc/kafka-javascript');
  });

  // Both sources give the same files.
  if (source !== 'tarball') return;

  test('a TypeScript program compiles against its types, and runs', async () => {
    writeFileSync(join(cwd, 'right.ts'), PROGRAM);
    writeFileSync(join(cwd, 'wrong.ts'), WRONG_PROGRAM);
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    const flags = ['--strict', '--module', 'nodenext', '--types', 'node', '--skipLibCheck', 'false'];
    const { stdout } = await run('node', [tsc, ...flags, 'right.ts', 'wrong.ts'], { cwd, env });
    expect(stdout.match(/^\S+ error TS\d+/gm), stdout).toEqual([
      expect.stringMatching(/^wrong\.ts\(3,.* TS2322/),
      expect.stringMatching(/^wrong\.ts\(4,.* TS2322/),
    ]);
    const result = JSON.parse(await succeed('node', ['right.js', SBS], { cwd, env }));
    expect(result).toEqual({ decoded: LINES.length, rows: LINES.length, code: 'input', columns: true });
  });
});
