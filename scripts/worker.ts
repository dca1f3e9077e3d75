import { database } from '@/lib/db';
import { runWaitingJobs } from '@/lib/jobs/runner';
import { errorFields, log } from '@/lib/log';
import { settings } from '@/lib/settings';
import { SettingsError } from '@/lib/settings/environment';
import { explain, prepareCommand } from './database-command';

// Runs jobs from the PostgreSQL in DATABASE_URL until it is stopped. See docs/hosting.md.

const LOOK_EVERY_MS = 1000;

prepareCommand();
process.env.RUN_AS_WORKER = 'true';
try {
  if (!settings().databaseUrl)
    throw new SettingsError([{ name: 'DATABASE_URL', problem: 'is needed by a worker' }]);
  await database();
} catch (error) {
  console.error(explain(error));
  process.exit(1);
}

log('info', 'worker.started');
setInterval(() => {
  runWaitingJobs().catch((error: unknown) => log('error', 'jobs.failed', errorFields(error)));
}, LOOK_EVERY_MS);
