import type { ErrorKey, Phrase } from './phrase';
import { accessCodes } from './codes/access';
import { generalCodes } from './codes/general';
import { operationsCodes } from './codes/operations';
import { surveyFileCodes } from './codes/survey-files';

/** Every error code with its HTTP status. Its message is `errors.<code>` in the text catalogues. */
export const errorCatalogue = {
  ...generalCodes,
  ...accessCodes,
  ...operationsCodes,
  ...surveyFileCodes,
};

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
