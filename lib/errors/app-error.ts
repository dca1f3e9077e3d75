import type { ErrorKey, Phrase } from './phrase';

/** Every error code with its HTTP status. Its message is `errors.<code>` in the text catalogues. */
export const errorCatalogue = {
  'bad-request': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'too-large': 413,
  'range-not-satisfiable': 416,
  invalid: 422,
  'file-too-slow': 422,
  internal: 500,

  // Enquiries, signing in, people, and the database.
  'invalid-enquiry': 400,
  'cron-secret': 401,
  'wrong-code': 401,
  'other-sender': 401,
  'cross-origin': 403,
  'already-invited': 409,
  'listed-admin': 409,
  'last-admin': 409,
  'not-an-open-request': 409,
  'nothing-to-resend': 409,
  'rate-limited': 429,
  'not-delivered': 503,
  'no-database': 503,
  'database-down': 503,
  'database-untrusted': 503,
  'database-rights': 503,
  'preview-database': 503,
  'instance-outdated': 503,
  'database-in-use': 503,
  'sign-in-not-set-up': 503,
  misconfigured: 503,

  // Changes to records.
  conflict: 409,
  'approval-needed': 409,
  'key-reused': 422,
  'reason-needed': 422,
  'uploads-busy': 429,
  busy: 503,

  // Jobs.
  'job-interrupted': 500,
  'worker-needed': 503,

  // Stored files.
  'file-lost': 500,
  'files-down': 503,
  'files-refused': 503,

  // Survey files.
  unreadable: 422,
  'columns-needed': 422,
  'crs-needed': 422,
  'axes-swapped': 422,
  'bad-rows': 422,
  'track-log': 422,
  'not-a-track': 422,
  'dig-sheet': 422,
  'date-order-needed': 422,
  'times-needed': 422,
  'height-needed': 422,
  'readings-needed': 422,
  'layer-needed': 422,
  'image-needed': 422,
  'size-differs': 422,
  'anchor-needed': 422,
  'boxes-on-photos': 422,
} as const;

export type ErrorCode = keyof typeof errorCatalogue;

interface Particulars {
  /** A more exact message than the code's own. */
  key?: ErrorKey;
  values?: Phrase['values'];
  /** What is wrong with each field. They are added to the message. */
  fields?: { path: string; reason: Phrase }[];
  /** Further members of the JSON answer. Phrases inside are put into the reader's language. */
  details?: Record<string, unknown>;
  headers?: Record<string, string>;
  cause?: unknown;
}

const brand = Symbol.for('terrasift.app-error');

/** A refusal that the caller is meant to read. */
export class AppError extends Error {
  readonly [brand] = true;
  readonly status: number;

  constructor(
    readonly code: ErrorCode,
    readonly particulars: Particulars = {},
  ) {
    super(code, { cause: particulars.cause });
    this.status = errorCatalogue[code];
  }
}

/** Pages, routes and start-up code each load their own copy of the class, so `instanceof` misses. */
export function isAppError(error: unknown): error is AppError {
  return typeof error === 'object' && error !== null && brand in error;
}
