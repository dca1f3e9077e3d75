import { randomUUID } from 'node:crypto';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { errorBody, wordedJson } from '@/lib/errors/describe';
import { toLocale, type Locale } from '@/lib/i18n/routing';
import { errorFields, log } from '@/lib/log';

export function requestLocale(request: Request): Locale {
  return toLocale(request.headers.get('accept-language'));
}

/** An uncached JSON answer, with its phrases in the language that the request asks for. */
export function jsonResponse(
  request: Request,
  body: unknown,
  { status = 200, headers }: { status?: number; headers?: Record<string, string> } = {},
): Response {
  return new Response(wordedJson(body, requestLocale(request)), {
    status,
    headers: {
      'content-type': 'application/json; charset=utf-8',
      'cache-control': 'no-store',
      ...headers,
    },
  });
}

/** A fault of ours is logged, and only its reference is shown. */
export function asAppError(thrown: unknown): AppError {
  if (isAppError(thrown)) return thrown;
  const reference = randomUUID().slice(0, 8);
  log('error', 'request.failed', { reference, ...errorFields(thrown) });
  return new AppError('internal', { values: { reference } });
}

/** Anything thrown, as `{code, message}`. */
export function errorResponse(request: Request, thrown: unknown): Response {
  const error = asAppError(thrown);
  const { status, particulars } = error;
  const body = errorBody(error, requestLocale(request));
  return jsonResponse(request, body, { status, headers: particulars.headers });
}
