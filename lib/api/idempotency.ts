import { z } from 'zod';
import { parseInput } from '@/lib/errors/parse-input';
import { KEY_KEPT_DAYS, withContent, type Idempotency } from '@/lib/survey/store/idempotency';

export const idempotencyHeader = z.object({
  'Idempotency-Key': z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe(
      `Any text that is new for each action, such as a UUID. For ${KEY_KEPT_DAYS} days, the same request with the same key creates nothing more and is answered as the first was.`,
    ),
});

/** The request's key, tied to its address and JSON body. A handler that reads a file adds its bytes. */
export function idempotencyOf(request: Request, body: unknown): Idempotency | undefined {
  const { 'Idempotency-Key': key } = parseInput(idempotencyHeader, {
    'Idempotency-Key': request.headers.get('idempotency-key') ?? undefined,
  });
  if (key === undefined) return undefined;
  const { pathname, search } = new URL(request.url);
  return withContent({ key, fingerprint: '' }, JSON.stringify([pathname, search, body]));
}
