import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import nextEnv from '@next/env';
import { openEmbedded } from '@/lib/db/embedded';
import { databaseFailure } from '@/lib/db/failure';
import { MoveRefused } from '@/lib/db/move-to-postgres';
import { openPostgres } from '@/lib/db/postgres';
import type { Connection } from '@/lib/db/connection';
import { isAppError } from '@/lib/errors/app-error';
import { describeError } from '@/lib/errors/describe';
import type { Outcome } from '@/lib/files/move';
import { settings } from '@/lib/settings';
import { SettingsError } from '@/lib/settings/environment';

export function explain(error: unknown): string {
  if (error instanceof SettingsError || error instanceof MoveRefused) return error.message;
  if (isAppError(error)) return describeError(error, 'en');
  const failure = databaseFailure(error);
  const { message, code } = failure.cause as NodeJS.ErrnoException;
  const advice = failure.code === 'database-down' ? '' : `\n${describeError(failure, 'en')}`;
  return `Nothing was changed: ${message || code}${advice}`;
}

/** Says how many files were dealt with. If any failed, it throws that with their checksums. */
export function describeFiles(what: string, { files, bytes, failed }: Outcome): string {
  const line = `${what}: ${files} (${(bytes / 1024 ** 2).toFixed(1)} MB).`;
  if (failed.length === 0) return line;
  const faults = failed.map(({ sha256, error }) => `${sha256}: ${describeError(error, 'en')}`);
  throw new MoveRefused([line, `Files that failed: ${failed.length}.`, ...faults].join('\n'));
}

type Work = (connection: Connection) => Promise<string>;

/** Reads the same .env files as the server. A signal ends it by `exit`, which closes the embedded database. */
export function prepareCommand(): void {
  nextEnv.loadEnvConfig(process.cwd(), false, { info: () => undefined, error: console.error });
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

/** Prints what a command says, or why it failed. */
async function run(open: () => Promise<Connection>, work: Work): Promise<void> {
  prepareCommand();
  try {
    const connection = await open();
    console.log(await work(connection).finally(connection.close));
  } catch (error) {
    console.error(explain(error));
    process.exitCode = 1;
  }
}

async function openConfiguredPostgres(): Promise<Connection> {
  const { databaseUrl, databaseCa } = settings();
  if (!databaseUrl)
    throw new SettingsError([{ name: 'DATABASE_URL', problem: 'is needed for this command' }]);
  return openPostgres(databaseUrl, { ca: databaseCa, queryTimeoutMs: 0 });
}

/** The embedded database of a server that is stopped. It makes none. */
export async function openStoredEmbedded(): Promise<Connection> {
  const { dataDir } = settings();
  if (!existsSync(path.join(dataDir, 'database')))
    throw new MoveRefused(
      `There is no embedded database in ${dataDir}. Set DATA_DIR to its folder.`,
    );
  return openEmbedded(dataDir).catch((error: unknown) => {
    const inUse = isAppError(error) && error.code === 'database-in-use';
    throw inUse ? new MoveRefused(`A server is using ${dataDir}. Stop it first.`) : error;
  });
}

/** Runs a command on the database in DATABASE_URL. */
export function runOnPostgres(work: Work): Promise<void> {
  return run(openConfiguredPostgres, work);
}

/** Runs a command on the database that the server would use. */
export function runOnEitherDatabase(work: Work): Promise<void> {
  return run(
    () => (settings().databaseUrl ? openConfiguredPostgres() : openStoredEmbedded()),
    work,
  );
}
