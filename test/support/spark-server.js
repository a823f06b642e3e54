import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const sparkSettings = {
  'spark.driver.host': '127.0.0.1',
  'spark.driver.bindAddress': '127.0.0.1',
  'spark.ui.enabled': false,
  'spark.sql.catalogImplementation': 'in-memory',
  // System tables hold instants, whichever way a test wrote its Parquet files.
  'spark.sql.parquet.inferTimestampNTZ.enabled': false,
  'spark.sql.thriftServer.interruptOnCancel': true,
  'spark.sql.ui.retainedExecutions': 10,
  'spark.sql.ui.explainMode': 'simple',
  'spark.scheduler.mode': 'FAIR',
  'spark.log.level': 'WARN',
};

// Test queries are short: planning and compiling cost more than running.
const smallData = {
  java: '-XX:+UseSerialGC -XX:TieredStopAtLevel=1',
  memory: '4g',
  settings: {
    'spark.sql.shuffle.partitions': 1,
    'spark.sql.adaptive.enabled': false,
    'spark.sql.codegen.wholeStage': false,
  },
};

// The transport is binary because Spark's HTTP mode listens on every interface, whatever the bind host says.
const hiveSettings = {
  'hive.server2.thrift.bind.host': '127.0.0.1',
  'hive.server2.transport.mode': 'binary',
  'hive.server2.authentication': 'NOSASL',
  'hive.server2.enable.doAs': false,
  'hive.server2.logging.operation.enabled': false,
};

const flags = (flag, settings) => Object.entries(settings).flatMap(([key, value]) => [flag, `${key}=${value}`]);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function isListening(port) {
  const socket = connect(port, '127.0.0.1');
  const listening = await once(socket, 'connect').then(Boolean, () => false);
  socket.destroy();
  return listening;
}

/** Starts Spark's Thrift server on loopback, or reuses the one at `LAKEGATE_SPARK_PORT`. Gives `{ port, stop }`. */
export async function startSpark(tuning) {
  const { java, memory, settings } = { ...smallData, ...tuning };
  const running = Number(process.env.LAKEGATE_SPARK_PORT);
  if (running) {
    if (!(await isListening(running))) throw new Error(`Nothing listens at LAKEGATE_SPARK_PORT (${running}).`);
    return { port: running, stop: async () => {} };
  }

  const port = await freePort();
  const scratch = mkdtempSync(join(tmpdir(), 'lakegate-spark-'));
  const logFile = join(scratch, 'spark.log');
  const log = openSync(logFile, 'w');
  const spark = spawn(
    'spark-submit',
    [
      ...['--class', 'org.apache.spark.sql.hive.thriftserver.HiveThriftServer2', '--master', 'local[2]'],
      ...['--driver-memory', memory],
      ...['--driver-java-options', `${java} -Xss8m -Djava.io.tmpdir=${scratch}`],
      ...flags('--conf', { ...sparkSettings, ...settings }),
      'spark-internal',
      ...flags('--hiveconf', {
        ...hiveSettings,
        'hive.server2.thrift.port': port,
        'hive.exec.scratchdir': join(scratch, 'hive'),
      }),
    ],
    {
      cwd: scratch,
      env: { ...process.env, SPARK_LOCAL_IP: '127.0.0.1', SPARK_LOCAL_HOSTNAME: 'localhost', TZ: 'UTC' },
      stdio: ['ignore', log, log],
    },
  );
  const kill = () => spark.kill('SIGKILL');
  process.once('exit', kill);

  let failure;
  const ended = once(spark, 'exit').then(
    () => (failure = `Spark stopped:\n${readFileSync(logFile, 'utf8').slice(-3000)}`),
    () => (failure = 'spark-submit is not on PATH. Install pyspark 4.1 and Java 17, for instance from conda-forge.'),
  );
  async function stop() {
    kill();
    await ended;
    rmSync(scratch, { recursive: true, force: true });
  }

  while (!(await isListening(port))) {
    if (failure) {
      await stop();
      throw new Error(failure);
    }
    await sleep(200);
  }
  return { port, stop };
}
