/**
 * Bundles the command and the worker threads. Each thread then starts in a third of the time, and V8 can fold the constants and
 * inline the functions that it would otherwise load from another module at every use.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Pure JavaScript in many small files. Every other package is loaded from where it is installed. */
const IN_WORKER = /^(apache-arrow|flatbuffers|tslib|hyparquet|@date-fns\/tz)(\/|$)/;
const IN_COMMAND = /^(commander|flatbuffers|hyparquet|@date-fns\/tz)(\/|$)/;

const licences = (fileName) => ({
  name: 'licences',
  generateBundle() {
    const folders = new Set(
      [...this.getModuleIds()].flatMap((id) => /^.*node_modules.(?:@[^\\/]+.)?[^\\/]+/.exec(id) ?? []),
    );
    const texts = [...folders].sort().flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => /^(licen[cs]e|notice)/i.test(name))
        .map((name) => `${folder.split(/[\\/]/).at(-1)}: ${name}\n\n${readFileSync(join(folder, name), 'utf8')}`),
    );
    this.emitFile({ type: 'asset', fileName, source: texts.join('\n\n') });
  },
});

const isPackage = (id) => /^[@a-z]/.test(id) && !id.startsWith('src/');

/** A chunk of these modules and all that they import, less what an earlier group has. Each file costs time to load. */
const groups = (byName) => Object.entries(byName).map(([name, test], index) => ({ name, test, priority: 9 - index }));
const sources =
  (...paths) =>
  (id) =>
    paths.some((path) => id === resolve('src', path));

/**
 * Every thread parses its bundle at start-up. So there are no comments, and only ASCII: one other character would
 * double the source in V8's memory. Names and lines stay, for stack traces.
 */
const LEAN = {
  comments: false,
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
};

export default [
  {
    input: { worker: 'src/convert/worker/main.ts' },
    platform: 'node',
    external: (id) => isPackage(id) && !IN_WORKER.test(id),
    plugins: [licences('worker-licences.txt')],
    output: { ...LEAN, dir: 'dist', entryFileNames: '[name].js', chunkFileNames: 'worker-[name].js' },
  },
  {
    input: { main: 'src/cli/main.ts' },
    platform: 'node',
    external: (id) => isPackage(id) && !IN_COMMAND.test(id),
    plugins: [licences('licences.txt')],
    // The modules that a worker loads late are loaded at once by other commands.
    checks: { ineffectiveDynamicImport: false },
    output: {
      ...LEAN,
      dir: 'dist/cli',
      entryFileNames: '[name].js',
      chunkFileNames: 'main-[name].js',
      codeSplitting: {
        groups: groups({
          program: sources('cli/program.ts', 'cli/engine.ts', 'errors.ts'),
          conversion: sources('convert/convert.ts', 'convert/summary.ts', 'cli/progress.ts', 'cli/summary.ts'),
          'read-back': sources('convert/read-back.ts'),
        }),
      },
    },
  },
];
