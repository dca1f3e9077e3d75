import { AppError } from '@/lib/errors/app-error';

// Network failures, and PostgreSQL's codes for a lost connection, a transaction that was silent for
// too long, a full disk, no free slot and shutdown.
const OUTAGE_CODES =
  /^(E(CONN\w+|TIMEDOUT|PIPE|NOTFOUND|AI_AGAIN|\w+UNREACH)|08...|25P03|53[13]00|57P0.)$/;
// node-postgres gives these no code.
const OUTAGE_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Query read timeout|Client has encountered a connection error)/;

/** Whether a query failed because the database could not be reached, not because it was wrong. */
export function isDatabaseDown(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, message, cause } = error as { code?: unknown; message?: unknown; cause?: unknown };
  return (
    OUTAGE_CODES.test(String(code)) ||
    OUTAGE_MESSAGES.test(String(message)) ||
    isDatabaseDown(cause)
  );
}

// OpenSSL's and Node's codes for a certificate that is not trusted, has expired or names another host.
const UNTRUSTED = /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/;
// PostgreSQL's codes for a missing right, and for no schema that the user may use.
const NOT_ALLOWED = ['42501', '3F000'];

function rootCause(error: unknown): unknown {
  const cause = (error as Error | null)?.cause;
  return cause ? rootCause(cause) : error;
}

/** A failure to use the database as a 503, which names the setting at fault where one is. */
export function databaseFailure(error: unknown): AppError {
  // Next.js prints a page's error with its causes, and Drizzle's wrapper quotes the query's values.
  const cause = rootCause(error);
  const code = String((cause as { code?: unknown } | null)?.code);
  if (UNTRUSTED.test(code)) return new AppError('database-untrusted', { cause });
  return new AppError(NOT_ALLOWED.includes(code) ? 'database-rights' : 'database-down', { cause });
}
