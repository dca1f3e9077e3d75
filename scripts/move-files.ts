// Moves files between stores, checks them, or takes a bucket over. See docs/hosting.md.
import { parseArgs } from 'node:util';
import { migrate } from '@/lib/db/migrate';
import { MoveRefused } from '@/lib/db/move-to-postgres';
import { storeNames } from '@/lib/db/schema/files';
import { checkFiles, copyFromBucket, moveFiles } from '@/lib/files/move';
import { takeOverBucket } from '@/lib/files/owner';
import { settings } from '@/lib/settings';
import { describeFiles, runOnEitherDatabase } from './database-command';

const { values } = parseArgs({
  options: {
    to: { type: 'string' },
    check: { type: 'boolean' },
    'copy-only': { type: 'boolean' },
    'take-over': { type: 'boolean' },
  },
});

await runOnEitherDatabase(async ({ db }) => {
  const { files, oldS3Url } = settings();
  const to = storeNames.find((name) => name === (values.to ?? files));
  if (!to) throw new MoveRefused(`--to must be one of: ${storeNames.join(', ')}.`);
  if (values['copy-only'] && !oldS3Url) throw new MoveRefused('--copy-only needs OLD_S3_URL.');
  await migrate(db);

  if (values['take-over']) {
    await takeOverBucket(db);
    return 'This database now owns its files in the bucket. No other copy of it will remove any.';
  }
  if (values.check) return describeFiles('Files that match their checksums', await checkFiles(db));
  const lines = [];
  if (oldS3Url)
    lines.push(
      describeFiles('Files of OLD_S3_URL now in S3_URL', await copyFromBucket(db, oldS3Url)),
    );
  if (!values['copy-only'])
    lines.push(describeFiles(`Files moved to ${to} and checked`, await moveFiles(db, to)));
  return lines.join('\n');
});
