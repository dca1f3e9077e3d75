import { randomBytes } from 'node:crypto';
import pg from 'pg';

/** A PostgreSQL server on which tests may create and drop databases. */
export const testDatabaseUrl = process.env.TEST_DATABASE_URL;

export async function queryPostgres(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new, empty database on the server of TEST_DATABASE_URL. */
export async function createPostgresDatabase() {
  const server = testDatabaseUrl;
  if (!server) throw new Error('Set TEST_DATABASE_URL to a PostgreSQL server for tests.');
  const name = `terrasift_test_${randomBytes(6).toString('hex')}`;
  await queryPostgres(server, `create database ${name}`);
  const address = new URL(server);
  address.pathname = `/${name}`;
  const url = address.href;
  return {
    url,
    query: (text: string, values?: unknown[]) => queryPostgres(url, text, values),
    drop: () => queryPostgres(server, `drop database ${name} with (force)`),
  };
}
