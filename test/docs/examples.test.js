import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { marked } from 'marked';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { run } from '../../dist/index.js';
import { folderWith, lakegate, repository } from '../support/cli.js';

const pages = globSync(['*.md', 'docs/**/*.md', 'examples/*/README.md'], { cwd: repository });
const quickstart = join(repository, 'examples/quickstart');

function tokensOf(page, type) {
  const found = [];
  void marked.walkTokens(
    marked.lexer(readFileSync(join(repository, page), 'utf8')),
    (token) => token.type === type && found.push(token),
  );
  return found;
}

const blocksOf = (language) =>
  pages.flatMap((page) =>
    tokensOf(page, 'code')
      .filter(({ lang }) => lang === language)
      .map(({ text }) => [page, text]),
  );

test.each(blocksOf('yaml').filter(([, text]) => text.startsWith('checks:')))(
  'checks in %s run on the demo (%#)',
  async (_, text) => {
    const names = Array.from(text.matchAll(/\$(\w+)|\{\{var "(\w+)"/g), ([, whole, inSql]) => [whole ?? inSql, '1']);
    const project = folderWith({
      'lakegate.yml': JSON.stringify({ vars: Object.fromEntries(names) }),
      'checks/page.yml': text,
    });
    const { checks } = await run({ project, target: 'demo', asOf: '2027-03-15T12:00:00Z' });
    expect(checks.filter(({ status }) => status === 'error')).toEqual([]);
  },
);

const commandsOnDemo = blocksOf('sh').flatMap(([page, text]) =>
  text
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter((line) => /^lakegate .*--target demo/.test(line) && !/[|<>]|--file/.test(line.replace(/'.*'|".*"/g, '')))
    .map((line) => [page, line]),
);

test.each(commandsOnDemo)('%s: %s', async (_, line) => {
  const cwd = folderWith();
  cpSync(quickstart, cwd, { recursive: true });
  symlinkSync(join(repository, 'examples'), join(cwd, 'examples'));
  const script = `lakegate() { "${process.execPath}" "${repository}/dist/cli.js" "$@"; }\n${line}\necho "exit $?"`;
  expect((await promisify(execFile)('sh', ['-c', script], { cwd, env: {} })).stdout).toMatch(/exit [01]\n$/);
});

test.each(blocksOf('js'))('the program in %s runs', async (_, text) => {
  const cwd = folderWith({ 'program.mjs': text });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(repository, join(cwd, 'node_modules/lakegate'));
  cpSync(quickstart, join(cwd, 'examples/quickstart'), { recursive: true });
  expect((await promisify(execFile)(process.execPath, ['program.mjs'], { cwd })).stdout).toContain('synthetic data');
});

test.each(pages)('every link in %s leads somewhere', (page) => {
  const anchorsOf = (path) =>
    tokensOf(path, 'heading').map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = tokensOf(page, 'link').filter(({ href }) => {
    const [file, anchor] = href.split('#');
    const path = file ? join(dirname(page), file) : page;
    return (
      !/^(https?|mailto):/.test(href) &&
      (!existsSync(join(repository, path)) || (anchor && !anchorsOf(path).includes(anchor)))
    );
  });
  expect(broken.map(({ href }) => href)).toEqual([]);
});

describe('the quickstart', () => {
  const days = ['01T00:30', '02T09:00', '08T12:00', '15T18:00', '31T23:59'].map((day) => `2027-03-${day}Z`);
  test.each([...days, '2028-02-29', '2029-01-01'])('passes on %s, and fails under a small budget', async (asOf) => {
    const start = (...args) => lakegate(['run', '--project', quickstart, '--target', 'demo', '--as-of', asOf, ...args]);
    expect([(await start()).code, (await start('--var', 'finance_budget=1500')).code]).toEqual([0, 1]);
  });
});
