import { database, hasDatabase } from '@/lib/db';
import { withDeadline } from '@/lib/deadline';
import { backlog, type Backlog } from '@/lib/mail/outbox';
import { settings } from '@/lib/settings';

const PATIENCE_MS = 4000;
const LATE_MAIL_SECONDS = 300;

export interface Health {
  status: 'ok' | 'degraded' | 'down';
  database: 'ok' | 'down' | 'none';
  /** The outbox, when there is one to read. */
  mail: Backlog | null;
}

/** Open to anyone, so it holds states and counts alone. */
export async function checkHealth(): Promise<Health> {
  const canMail = settings().mail !== 'none';
  if (!hasDatabase()) return { status: canMail ? 'ok' : 'down', database: 'none', mail: null };
  const mail = await withDeadline(PATIENCE_MS, database().then(backlog)).catch(() => null);
  if (!mail) return { status: 'down', database: 'down', mail };
  const stuck =
    mail.failed + mail.retrying > 0 || (mail.oldestWaitingSeconds ?? 0) > LATE_MAIL_SECONDS;
  return { status: stuck || !canMail ? 'degraded' : 'ok', database: 'ok', mail };
}
