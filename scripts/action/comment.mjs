// Keeps one comment on the pull request up to date. The verdict never depends on whether that works.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';

const { COMMENT_KEY, GITHUB_REPOSITORY, GITHUB_RUN_ID, GITHUB_SERVER_URL, PULL_REQUEST, REPORT } = process.env;

const gh = (args, input) =>
  execFileSync('gh', args, {
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
    env: { ...process.env, GH_HOST: new URL(GITHUB_SERVER_URL).host, GH_ENTERPRISE_TOKEN: process.env.GH_TOKEN },
  });

// Each project, target and selection has a comment of its own.
const marker = `<!-- lakegate-action ${createHash('sha256').update(COMMENT_KEY).digest('hex').slice(0, 12)} -->`;
const runLink = `[workflow run](${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}/actions/runs/${GITHUB_RUN_ID})`;
const report = existsSync(REPORT)
  ? `${readFileSync(REPORT, 'utf8')}\n<sub>From this ${runLink}.</sub>`
  : `## ⚠️ lakegate could not run the checks\n\nNothing was judged. The ${runLink} says why.`;

try {
  const { comments } = JSON.parse(gh(['pr', 'view', PULL_REQUEST, '--repo', GITHUB_REPOSITORY, '--json', 'comments']));
  // Anyone can paste the marker into a comment, so only the token's own comments count.
  const earlier = comments.findLast(({ body, viewerDidAuthor }) => viewerDidAuthor && body.startsWith(marker));
  const [method, path] = earlier
    ? ['PATCH', `comments/${earlier.url.split('#issuecomment-')[1]}`]
    : ['POST', `${PULL_REQUEST}/comments`];
  gh(
    ['api', '--method', method, `repos/${GITHUB_REPOSITORY}/issues/${path}`, '--input', '-'],
    JSON.stringify({ body: `${marker}\n${report}` }),
  );
} catch (error) {
  const [cause] = (error.stderr || error.message).trim().split(/[\r\n]/);
  console.log(
    `::warning title=lakegate::The comment was not written (${cause}). It needs "pull-requests: write", which a pull ` +
      "request from a fork never has. The report is in the job's summary.",
  );
}
