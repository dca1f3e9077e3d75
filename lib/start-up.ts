import { forgetExpired } from './access/housekeeping';
import { answerLinkRequest } from './access/link-command';
import { database } from './db';
import { answerQuestions } from './db/folder-lock';
import { isAppError } from './errors/app-error';
import { describeError } from './errors/describe';
import { removeUnusedFiles } from './files/remove-unused';
import { afterAnswer } from './http/after-answer';
import { runWaitingJobs } from './jobs/runner';
import { forgetOldJobs } from './survey/features/jobs/jobs';
import { log } from './log';
import { sendDueMail } from './mail';
import { settings } from './settings';
import { SettingsError } from './settings/environment';
import { settingsWarnings } from './settings/warnings';
import { watchContent } from './site/content/watch';
import { warnOfUpgrade } from './survey/derived/pack-warnings';
import { addUpRegionsIfIdle } from './survey/views/results/region-totals';

const MAIL_INTERVAL_MS = 10_000;
const TOTALS_INTERVAL_MS = 10_000;
const JOBS_INTERVAL_MS = 2000;
const HOUSEKEEPING_INTERVAL_MS = 300_000;
const FILES_INTERVAL_MS = 3_600_000;

function repeat(name: string, task: () => Promise<void>, intervalMs: number): void {
  afterAnswer(name, task);
  setInterval(afterAnswer, intervalMs, name, task).unref();
}

async function start(): Promise<void> {
  const given = settings();
  const { records, mail, serverless, siteUrl, defaultAdmin, dataDir } = given;
  for (const message of settingsWarnings(given, process.env.NODE_ENV === 'production')) {
    log('warn', 'settings.warning', { message });
  }
  // Opened now, so that a second process is refused before it serves. PostgreSQL gets only a few
  // seconds below, as public pages must come up while it is down.
  if (records === 'embedded') {
    await database();
    answerQuestions(answerLinkRequest);
  }
  if (records !== 'none' && !given.hostCachesPages) await watchContent();
  if (records !== 'none' && !serverless) {
    repeat('outbox', sendDueMail, MAIL_INTERVAL_MS);
    repeat('housekeeping', forgetExpired, HOUSEKEEPING_INTERVAL_MS);
    repeat('jobs', runWaitingJobs, JOBS_INTERVAL_MS);
    repeat('region-totals', addUpRegionsIfIdle, TOTALS_INTERVAL_MS);
    repeat('old-jobs', forgetOldJobs, HOUSEKEEPING_INTERVAL_MS);
    repeat('files', removeUnusedFiles, FILES_INTERVAL_MS);
    repeat('upgrade', warnOfUpgrade, HOUSEKEEPING_INTERVAL_MS);
  }
  log('info', 'server.started', {
    records,
    mail,
    serverless,
    dataDir: serverless ? undefined : dataDir,
    message: defaultAdmin ? `Sign in at ${siteUrl}/sign-in as ${defaultAdmin}` : undefined,
  });
}

function explain(error: unknown): string {
  if (error instanceof SettingsError || !isAppError(error)) return (error as Error).message;
  const cause = error.cause instanceof Error ? ` DATA_DIR: ${error.cause.message}` : '';
  return describeError(error, 'en') + cause;
}

/** Reports the settings and starts the timers. A server that cannot work says why, and stops. */
export async function startUp(): Promise<void> {
  try {
    await start();
  } catch (error) {
    log('error', 'server.refused', { message: explain(error) });
    process.exit(1);
  }
}
