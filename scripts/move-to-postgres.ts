// Copies the embedded database in DATA_DIR into DATABASE_URL. See docs/hosting.md.
import { moveToPostgres } from '@/lib/db/move-to-postgres';
import { openStoredEmbedded, runOnPostgres } from './database-command';

await runOnPostgres(async (postgres) => {
  const embedded = await openStoredEmbedded();
  const counts = await moveToPostgres(embedded.db, postgres).finally(embedded.close);
  return [
    ...Object.entries(counts).map(([table, count]) => `${String(count).padStart(10)}  ${table}`),
    'Every table was copied and checked. The embedded database still has its records.',
    'Start the server with DATABASE_URL, AUTH_SECRET and ADMIN_EMAILS set.',
  ].join('\n');
});
