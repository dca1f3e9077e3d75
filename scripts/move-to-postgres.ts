// Copies the embedded database in DATA_DIR, with its files, into DATABASE_URL. See docs/hosting.md.
import { moveToPostgres } from '@/lib/db/move-to-postgres';
import { moveFiles } from '@/lib/files/move';
import { takeOverBucket } from '@/lib/files/owner';
import { settings } from '@/lib/settings';
import { describeFiles, openStoredEmbedded, runOnPostgres } from './database-command';

await runOnPostgres(async (postgres) => {
  const { files } = settings();
  const embedded = await openStoredEmbedded();
  let moved = '';
  const counts = await moveToPostgres(embedded.db, postgres, async (tx) => {
    moved = describeFiles(
      `Files copied to ${files} and checked`,
      await moveFiles(tx, files, 'folder'),
    );
    if (files === 's3') await takeOverBucket(tx);
  }).finally(embedded.close);
  return [
    ...Object.entries(counts).map(([table, count]) => `${String(count).padStart(10)}  ${table}`),
    moved,
    'Every table was copied and checked. The embedded database still has its records and files.',
    'Start the server with DATABASE_URL, AUTH_SECRET and ADMIN_EMAILS set.',
  ].join('\n');
});
