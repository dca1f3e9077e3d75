import { pipeline } from 'node:stream/promises';
import { attachDatabasePool } from '@vercel/functions/db-connections';
import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { parseIntoClientConfig } from 'pg-connection-string';
import { from as copyFrom } from 'pg-copy-streams';
import { isAppError } from '@/lib/errors/app-error';
import { errorFields, log } from '@/lib/log';
import { isPauseDue, pause } from '@/lib/pace';
import { driverClient, type Connection } from './connection';
import { isDatabaseDown } from './failure';
import { busy, isTimedOut, limitTime } from './time-limits';

/** Each COPY statement takes about this many characters, so that none nears the time limits. */
const COPY_LENGTH = 16_000_000;

const copy: Connection['copy'] = async (tx, target, chunks) => {
  const client = driverClient<pg.Client>(tx);
  const source = chunks[Symbol.iterator]();
  let next = source.next();
  async function* oneStatement(): AsyncGenerator<string> {
    for (let length = 0; !next.done && length < COPY_LENGTH; next = source.next()) {
      length += next.value.length;
      yield next.value;
      if (isPauseDue()) await pause();
    }
  }
  try {
    while (!next.done)
      await pipeline(oneStatement(), client.query(copyFrom(`copy ${target} from stdin`)));
  } catch (error) {
    // A reply that comes after a timeout makes pg-copy-streams throw where nothing can catch it.
    if (isDatabaseDown(error)) client.connection.stream.destroy();
    throw error;
  }
};

interface Options {
  /** The only authorities that may vouch for the server, as PEM text. */
  ca?: string | null;
  /** 0 for no limit. */
  queryTimeoutMs?: number;
}

/** node-postgres lets a URL's `sslmode` replace all `ssl` options, so the URL is parsed first. */
function verifiedBy(ca: string, connectionString: string): pg.ClientConfig {
  const config = parseIntoClientConfig(connectionString);
  const { cert, key } = typeof config.ssl === 'object' ? config.ssl : {};
  return { ...config, ssl: { cert, key, ca, host: config.host, rejectUnauthorized: true } };
}

/** Nothing here sets session state or prepares by name, so a transaction-mode pooler will do. */
export function openPostgres(
  url: string,
  { ca, queryTimeoutMs = 300_000 }: Options = {},
): Connection {
  pg.types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    ...(ca ? verifiedBy(ca, url) : { connectionString: url }),
    max: 10,
    idleTimeoutMillis: 5000,
    connectionTimeoutMillis: 10_000,
    // Counted by the client: poolers refuse statement_timeout as a connection parameter.
    query_timeout: queryTimeoutMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    allowExitOnIdle: true,
  });
  // On Vercel this keeps the instance awake until its idle connections have closed.
  attachDatabasePool(pool);
  // A dropped connection is an 'error' event, which ends the process unless it is heard. The
  // pool hears idle ones; one in use fails its query, and that is reported by the caller.
  pool.on('error', (error) => log('warn', 'database.connection-lost', errorFields(error)));
  pool.on('connect', (client) => client.on('error', () => undefined));

  const db = drizzle(pool);
  // Drizzle never returns a connection whose BEGIN failed, so each outage would shrink the pool.
  db.transaction = async (work, config) => {
    const client = await pool.connect();
    let failed = false;
    try {
      return await drizzle(client).transaction(async (tx) => {
        await limitTime(tx);
        return work(tx);
      }, config);
    } catch (error) {
      if (isTimedOut(error)) throw busy();
      // After anything but our own refusal, the connection's state is unknown.
      failed = !isAppError(error);
      throw error;
    } finally {
      client.release(failed);
    }
  };
  return { db, copy, close: () => pool.end() };
}
