import { startSpark } from './spark-server.js';

/** One Spark for the whole `spark` project. Test files inherit its port. */
export default async function setup() {
  const { port, stop } = await startSpark();
  process.env.LAKEGATE_SPARK_PORT = String(port);
  return stop;
}
