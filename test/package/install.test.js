import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { folderWith, repository } from '../support/cli.js';

function withOutput({ message, stdout }) {
  throw new Error(`${message}\n${stdout}`);
}

const inFolder =
  (cwd, env) =>
  async (command, ...args) =>
    (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 }).catch(withOutput)).stdout;

async function installTarball(sh) {
  const directory = folderWith();
  const packed = await inFolder(repository)(
    'npm',
    'pack',
    '--ignore-scripts',
    '--silent',
    '--pack-destination',
    directory,
  );
  await sh('npm', 'install', join(directory, packed.trim().split('\n').at(-1)));
}

/** Runs the README's command, and then reinstalls from the lockfile as a pipeline does. */
async function installFromGit(sh) {
  const [, command] = /`([^`]*npm install git\+URL)`/.exec(readFileSync(join(repository, 'README.md'), 'utf8'));
  await sh('sh', '-c', command.replace('URL', pathToFileURL(repository)));
  await sh('rm', '.npmrc');
  await sh('npm', 'ci', '--allow-git=root');
}

/** The environment of a user's shell, with `npmVersion` first on PATH if it is set. */
async function createEnvironment(npmVersion) {
  // `npm run` exports its own configuration, such as the path of its binary.
  const variables = Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_(registry|cache|userconfig)$)/.test(name),
  );
  const env = { ...Object.fromEntries(variables), npm_config_prefer_offline: 'true' };
  if (!npmVersion) return env;
  const directory = folderWith({ 'package.json': '{}' });
  await inFolder(directory, env)('npm', 'install', `npm@${npmVersion}`);
  env.PATH = join(directory, 'node_modules/.bin') + delimiter + env.PATH;
  expect(await inFolder(directory, env)('npm', '--version')).toMatch(new RegExp(`^${npmVersion}\\.`));
  return env;
}

const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', types: [] };

const PROGRAM = `
import { type CheckResult, LakegateError, run } from 'lakegate';

const results = await run({ project: 'platform', target: 'demo', select: ['label:budget'] });
const statuses: CheckResult['status'][] = results.checks.map(({ status }) => status);
const refusal = await run({ project: 'platform', target: 'nowhere' }).catch((error: unknown) => error);
// @ts-expect-error A target is named by a string.
export const mistyped = () => run({ target: 1 });
console.log(results.synthetic, statuses.length > 0 && results.statements > 0, refusal instanceof LakegateError && refusal.diagnostics[0]?.code);
`;

test.each([
  ['a tarball', installTarball, undefined],
  ['git', installFromGit, undefined],
  ['git under npm 12', installFromGit, 12],
])('installed from %s, the CLI and the typed library work', { timeout: 600_000 }, async (_, install, npmVersion) => {
  const sh = inFolder(
    folderWith({
      'package.json': '{ "private": true, "type": "module" }',
      'tsconfig.json': JSON.stringify({ compilerOptions }),
      'program.ts': PROGRAM,
    }),
    await createEnvironment(npmVersion),
  );
  await install(sh);
  const lakegate = (...args) => sh('node_modules/.bin/lakegate', ...args);

  await lakegate('init', 'platform');
  expect(await lakegate('test', '--project', 'platform')).toContain('passed');
  expect(await lakegate('run', '--project', 'platform', '--target', 'demo')).toContain('synthetic data');
  await lakegate('handover', '--project', 'platform', '--target', 'demo', '--out', 'pack');
  // A project's own templates need Handlebars' compiler, which is not in the bundle.
  await lakegate('test', '--project', join(repository, 'examples/custom-source'));

  await sh(join(repository, 'node_modules/.bin/tsc'));
  expect(await sh('node', 'program.js')).toBe('true true unknown_target\n');
});
