import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { isAppError } from '@/lib/errors/app-error';
import { errorFields, log } from '@/lib/log';
import type { Connection } from './types';

/** Nothing here sets session state or prepares by name, so a transaction-mode pooler will do. */
export function openPostgres(connectionString: string): Connection {
  pg.types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString,
    max: 10,
    connectionTimeoutMillis: 10_000,
    // Counted by the client: poolers refuse statement_timeout as a connection parameter.
    query_timeout: 300_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    allowExitOnIdle: true,
  });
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
      return await drizzle(client).transaction(work, config);
    } catch (error) {
      // After anything but our own refusal, the connection's state is unknown.
      failed = !isAppError(error);
      throw error;
    } finally {
      client.release(failed);
    }
  };
  return { db, close: () => pool.end() };
}
