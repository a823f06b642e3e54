import library from 'junit-report-builder';
import { sanitizeLine, sanitizeText } from '../diagnostics/printable.ts';

export interface JunitCase {
  /** With `name`, unique and the same from run to run: CI systems match cases by the pair. */
  readonly classname: string;
  readonly name: string;
  readonly result: 'passed' | 'failure' | 'error' | 'skipped';
  /** One line, shown with a failure or an error. */
  readonly message?: string;
  readonly type?: string;
  /** The body of a failure or an error, and the output of any other case. */
  readonly body?: string;
}

export interface JunitSuite {
  readonly name: string;
  /** ISO 8601, in UTC. */
  readonly timestamp: string;
  readonly seconds: number;
  readonly cases: readonly JunitCase[];
}

// The package's types describe its CommonJS build, in which the builder is one level further down.
const junit = library as unknown as typeof library.default;

const CDATA_END = ']]>';

/** The XML library splits only the first `]]>` of a text across two CDATA sections, so the rest are split here. */
function escapeCdata(text: string): string {
  const [first, ...rest] = sanitizeText(text).split(CDATA_END);
  return rest.length === 0 ? `${first}` : `${first}${CDATA_END}${rest.join(']]]]><![CDATA[>')}`;
}

const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;

/** JUnit XML for one suite. Cases share their statements, so each is given an equal part of the time. */
export function renderJunitDocument({ name, timestamp, seconds, cases }: JunitSuite): string {
  const builder = junit.newBuilder().name(sanitizeLine(name));
  // biome-ignore lint/complexity/useLiteralKeys: CI systems read the root's time, for which the builder has no method.
  builder['_rootTestSuites'].time(toMilliseconds(seconds));
  const suite = builder.testSuite().name(sanitizeLine(name)).time(toMilliseconds(seconds));
  // JUnit's schema allows no fraction and no time zone.
  suite.timestamp(timestamp.slice(0, 19));
  for (const junitCase of cases) {
    const testCase = suite.testCase().className(sanitizeLine(junitCase.classname)).name(sanitizeLine(junitCase.name));
    testCase.time(toMilliseconds(seconds / cases.length));
    const message = sanitizeLine(junitCase.message ?? junitCase.result);
    const body = escapeCdata(junitCase.body ?? junitCase.message ?? '');
    if (junitCase.result === 'failure') testCase.failure(message, junitCase.type).stacktrace(body);
    else if (junitCase.result === 'error') testCase.error(message, junitCase.type, body);
    else (junitCase.result === 'skipped' ? testCase.skipped() : testCase).standardOutput(body);
  }
  // The builder always writes `skipped` on the root, where Jenkins' junit-10.xsd forbids it.
  return `${builder.build().replace(/(<testsuites [^>]*) skipped="\d+"/, '$1')}\n`;
}
