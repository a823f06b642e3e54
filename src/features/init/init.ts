import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { throwDiagnostic } from '../../diagnostics/diagnostic.ts';
import { resolvePackagePath } from '../../io/package-files.ts';
import { CONFIG_NAMES } from '../../project/config/config.ts';

export interface Initialised {
  /** Relative to the project directory. */
  readonly written: readonly string[];
  /** The files that already existed and were not changed. */
  readonly kept: readonly string[];
  /** True if the directory already had a project, so only missing editor schemas were written. */
  readonly existed: boolean;
}

type File = readonly [path: string, text: string];

function readPackagedFiles(directory: string, pattern: string, outputPrefix = ''): File[] {
  const cwd = resolvePackagePath(directory);
  return globSync(pattern, { cwd, dot: true })
    .sort()
    .map((path) => [outputPrefix + path, readFileSync(join(cwd, path), 'utf8')]);
}

function createStarterFiles(name: string): File[] {
  const starter = readPackagedFiles('templates/init', '**').map(
    ([path, text]): File => [
      // npm leaves a file named .gitignore out of a package.
      path.replace(/^gitignore$/, '.gitignore'),
      text.replace('PROJECT_NAME', () => (path.endsWith('.yml') ? JSON.stringify(name) : name)),
    ],
  );
  const workflows = readPackagedFiles('examples/ci/github', '*.yml', '.github/workflows/');
  return [
    ...starter,
    ...workflows.map(([path, text]): File => [path, text.replace('Copy to .github/workflows. ', '')]),
  ];
}

function writeUnlessPresent(path: string, text: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
    return true;
  } catch (thrown) {
    const { code, syscall, message } = thrown as NodeJS.ErrnoException;
    return code === 'EEXIST' && syscall === 'open'
      ? false
      : throwDiagnostic('not_written', `${path} cannot be written: ${message}`);
  }
}

/** Writes a starter project that plans, tests and runs on the demo. It overwrites nothing. */
export function init(directory = '.'): Initialised {
  const root = resolve(directory);
  const existed = CONFIG_NAMES.some((name) => existsSync(join(root, name)));
  const schemas = readPackagedFiles('schemas', '{config,checks,tests,sources,tables}.schema.json', '.lakegate/');
  const files = [...(existed ? [] : createStarterFiles(basename(root) || 'checks')), ...schemas];
  const written = files.filter(([path, text]) => writeUnlessPresent(join(root, path), text)).map(([path]) => path);
  return { written, kept: files.map(([path]) => path).filter((path) => !written.includes(path)), existed };
}
