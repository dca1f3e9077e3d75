import { database, hasDatabase } from './db';
import { isOlderThanSchema } from './db/migrate';
import { withDeadline } from './deadline';
import { backlog, type Backlog } from './mail/outbox';
import { settings } from './settings';
import { areChangesStalled } from './survey/store/locks';

const PATIENCE_MS = 4000;
const LATE_MAIL_SECONDS = 300;

export interface Health {
  status: 'ok' | 'degraded' | 'down';
  database: 'ok' | 'down' | 'none';
  /** Whether changes to survey records can go on. Null when there is no database to ask. */
  changes: 'ok' | 'stalled' | 'outdated' | null;
  /** The outbox, when there is one to read. */
  mail: Backlog | null;
}

/** Open to anyone, so it holds states and counts alone. */
export async function checkHealth(): Promise<Health> {
  const canMail = settings().mail !== 'none';
  if (!hasDatabase())
    return { status: canMail ? 'ok' : 'down', database: 'none', changes: null, mail: null };
  const asking = Promise.all([
    database().then(backlog),
    areChangesStalled(),
    database().then(isOlderThanSchema),
  ]);
  const answer = await withDeadline(PATIENCE_MS, asking).catch(() => null);
  if (!answer) return { status: 'down', database: 'down', changes: null, mail: null };
  const [mail, stalled, outdated] = answer;
  const stuck =
    mail.failed + mail.retrying > 0 || (mail.oldestWaitingSeconds ?? 0) > LATE_MAIL_SECONDS;
  return {
    status: stuck || stalled || outdated || !canMail ? 'degraded' : 'ok',
    database: 'ok',
    changes: outdated ? 'outdated' : stalled ? 'stalled' : 'ok',
    mail,
  };
}
