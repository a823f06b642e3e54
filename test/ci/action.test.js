import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { initRepository, writeFiles } from '../support/bundle-account.js';
import { folderWith, repository } from '../support/cli.js';

const action = parse(readFileSync(join(repository, 'action.yml'), 'utf8'));

/** Stands in for `gh`, and keeps the pull request's comments in a file. */
const MOCK_GH = `#!/usr/bin/env node
const fs = require('node:fs');
const comments = JSON.parse(fs.readFileSync('comments.json'));
const args = process.argv.slice(2).join(' ');
const edited = /^api --method PATCH repos\\/acme\\/checks\\/issues\\/comments\\/(\\d+) --input -$/.exec(args);
if (args === 'pr view 7 --repo acme/checks --json comments') {
  const url = (id) => 'https://github.example.com/acme/checks/pull/7#issuecomment-' + id;
  console.log(JSON.stringify({ comments: comments.map((comment, id) => ({ ...comment, url: url(id) })) }));
} else if (process.env.GH_TOKEN !== 'writer') {
  console.error('gh: Resource not accessible by integration (HTTP 403)');
  process.exit(1);
} else if (edited || args === 'api --method POST repos/acme/checks/issues/7/comments --input -') {
  comments[edited ? edited[1] : comments.length] = { ...JSON.parse(fs.readFileSync(0)), viewerDidAuthor: true };
  fs.writeFileSync('comments.json', JSON.stringify(comments));
} else process.exit(64);
`;

function workspace(comments = []) {
  const folder = folderWith({
    'bin/gh': MOCK_GH,
    'comments.json': JSON.stringify(comments),
    'infra/lakegate.yml': 'name: acme\nvars: { budget: 1 }\n',
    'infra/checks/cost.yml': 'checks:\n  - { id: budget, metric: cost, window: 7d, expect: { at_most: $budget } }\n',
  });
  chmodSync(join(folder, 'bin/gh'), 0o755);
  return folder;
}

const read = (folder, name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '');

/** Runs the action's steps as the runner would, without the Node setup and the build, on pull request 7. */
function runAction(folder, given, labels = []) {
  const inputs = { project: 'infra', target: 'demo', 'as-of': '2027-03-20', 'github-token': 'writer', ...given };
  const resolve = (_, expression) => {
    if (expression === 'contains(github.event.pull_request.labels.*.name, inputs.approve-label)')
      return String(labels.includes(resolve(_, 'inputs.approve-label')));
    const [, input, output] = /^(?:inputs\.(.+)|steps\.run\.outputs\.(.+)|github\.event\.pull_request\.number)$/.exec(
      expression,
    );
    if (input) return inputs[input] ?? action.inputs[input].default;
    return output ? [...read(folder, 'output').matchAll(new RegExp(`^${output}=(.*)$`, 'gm'))].at(-1)[1] : '7';
  };
  const runner = {
    PATH: join(folder, 'bin') + delimiter + process.env.PATH,
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: repository,
    GITHUB_WORKSPACE: folder,
    GITHUB_OUTPUT: join(folder, 'output'),
    GITHUB_STEP_SUMMARY: join(folder, 'summary'),
    GITHUB_SERVER_URL: 'https://github.example.com',
    GITHUB_REPOSITORY: 'acme/checks',
    GITHUB_RUN_ID: '42',
  };
  let [code, log] = [0, ''];
  for (const step of action.runs.steps.slice(2)) {
    if (code !== 0) break;
    const env = Object.entries(step.env).map(([name, text]) => [name, text.replace(/\$\{\{ (.*?) \}\}/g, resolve)]);
    const options = { cwd: folder, encoding: 'utf8', env: { ...runner, ...Object.fromEntries(env) } };
    const { status, stdout, stderr } = spawnSync('bash', ['--norc', '-eo', 'pipefail', '-c', step.run], options);
    [code, log] = [status, log + stdout + stderr];
  }
  return { code, log, comments: JSON.parse(read(folder, 'comments.json')).map(({ body }) => body) };
}

test('no input is written into a script', () => {
  expect(action.runs.steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
});

test('one comment follows the verdict from push to push, and the exit code is kept', () => {
  const folder = workspace();
  const failing = runAction(folder, { previous: 'not-there.json' });
  expect(failing.code).toBe(1);
  expect(failing.log).toMatch(/^::error file=infra\/checks\/cost\.yml,line=2,title=budget/m);
  expect(failing.log).toContain('every finding counts as new');
  expect(failing.comments).toEqual([expect.stringContaining('lakegate: Failed')]);
  expect(read(folder, 'summary')).toContain('lakegate: Failed');
  expect(read(folder, 'lakegate-reports/junit.xml')).toContain('<failure');

  const standing = runAction(folder, { previous: 'lakegate-reports/results.json' });
  expect(standing.code).toBe(0);
  expect(standing.comments).toEqual([expect.stringContaining('Standing findings')]);

  const broken = runAction(folder, { 'as-of': 'never' });
  expect(broken.code).toBe(2);
  expect(broken.comments).toEqual([expect.stringContaining('could not run the checks')]);
});

test('with base, a raised budget blocks until the pull request has the approval label', () => {
  const directory = initRepository(workspace(), {});
  writeFiles(directory, { 'infra/lakegate.yml': 'name: acme\nvars: { budget: 99999999 }\n' });
  const blocked = runAction(directory, { base: 'main' }, ['docs']);
  expect(blocked).toMatchObject({ code: 1, comments: [expect.stringContaining('lakegate: Blocked')] });
  expect(blocked.log).toMatch(/^::error file=infra\/checks\/cost\.yml,line=2,title=budget%3A weakened/m);
  const approved = runAction(directory, { base: 'main' }, ['lakegate-approved']);
  expect(approved).toMatchObject({ code: 0, comments: [expect.stringContaining('lakegate: Approved')] });
});

test("somebody else's comment is left alone, even with the marker in it", () => {
  const [ours] = runAction(workspace(), { 'as-of': 'never' }).comments;
  const { comments } = runAction(workspace([{ body: ours, viewerDidAuthor: false }]), { 'as-of': 'never' });
  expect(comments).toEqual([ours, ours]);
});

test("a fork's read-only token costs the comment, and not the verdict", () => {
  const { code, log, comments } = runAction(workspace(), { 'github-token': 'reader', vars: '\n budget=99999999\n' });
  expect({ code, comments }).toEqual({ code: 0, comments: [] });
  expect(log).toMatch(/^::warning .*HTTP 403.*pull-requests: write/m);
});

test('an input that looks like shell code stays a value', () => {
  const folder = workspace();
  const { code, log } = runAction(folder, { select: '"; touch ran; $(touch ran)' });
  expect(code).toBe(2);
  expect(log).toContain('$(touch ran)');
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test('with allow-empty, a selection of no checks exits 0 and the comment says so', () => {
  const { code, comments } = runAction(workspace(), { select: 'owner:finance', 'allow-empty': 'true' });
  expect({ code, comments }).toEqual({ code: 0, comments: [expect.stringContaining('Nothing selected')] });
});
