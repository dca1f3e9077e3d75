import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { afterAll, beforeAll, describe } from '@jest/globals';
import type { PersonActor, Role } from '@/lib/access/actor';
import { closeDatabase, database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { sendersIdle } from '@/lib/mail';
import { createDataDir } from './data-dir';
import { createPostgresDatabase, testDatabaseUrl } from './postgres';

export type DatabaseKind = 'embedded' | 'postgres';

async function prepare(kind: DatabaseKind, migrated: boolean) {
  if (kind === 'embedded') {
    const { folder, remove } = await createDataDir({ migrated });
    // These records need outlast no power cut, and a sync takes milliseconds at each commit.
    const { fsyncSync } = fs;
    fs.fsyncSync = () => undefined;
    return {
      env: { DATA_DIR: folder, DATABASE_URL: '' },
      remove: () => remove().finally(() => (fs.fsyncSync = fsyncSync)),
    };
  }
  const { url, drop } = await createPostgresDatabase();
  return { env: { DATABASE_URL: url, AUTH_SECRET: randomUUID() }, remove: drop };
}

/**
 * Runs a suite with `database()` pointing at a fresh database of one kind. `fill` is given the
 * database before any migration.
 */
export function describeOnDatabase(
  kind: DatabaseKind,
  name: string,
  body: () => void,
  fill?: (kind: DatabaseKind) => Promise<void>,
) {
  const describeIfPresent = kind === 'postgres' && !testDatabaseUrl ? describe.skip : describe;
  describeIfPresent(`${name} (${kind})`, () => {
    const before = { ...process.env };
    let remove: () => Promise<unknown>;
    beforeAll(async () => {
      const prepared = await prepare(kind, !fill);
      remove = prepared.remove;
      Object.assign(process.env, prepared.env);
      await fill?.(kind);
      await database();
    });
    body();
    afterAll(async () => {
      await sendersIdle();
      await closeDatabase();
      await remove();
      process.env = { ...before };
    });
  });
}

/** Runs a suite on a fresh PGlite and, when TEST_DATABASE_URL is set, on a fresh PostgreSQL. */
export function describeOnDatabases(name: string, body: (kind: DatabaseKind) => void) {
  for (const kind of ['embedded', 'postgres'] as const) {
    describeOnDatabase(kind, name, () => body(kind));
  }
}

/**
 * Runs a suite on the quickest database at hand, or on both if BOTH_DATABASES is set. It is for the
 * rules of a feature: both databases are PostgreSQL, and other suites cover what their drivers do.
 */
export function describeOnOneDatabase(name: string, body: (kind: DatabaseKind) => void) {
  if (process.env.BOTH_DATABASES) return describeOnDatabases(name, body);
  const kind = testDatabaseUrl ? 'postgres' : 'embedded';
  describeOnDatabase(kind, name, () => body(kind));
}

/** An operator has all missions, unless the test says otherwise. */
export async function createPerson(
  role: Role,
  { allMissions = role === 'operator' } = {},
): Promise<PersonActor> {
  const id = randomUUID();
  const email = `${role}-${id.slice(0, 8)}@example.com`;
  await (await database()).insert(people).values({ id, email, role, allMissions });
  return { kind: 'person', id, email, role, allMissions };
}
