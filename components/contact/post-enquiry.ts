import type { Locale } from '@/lib/i18n/routing';
import { OutlineRefused, toEnquiry, type Typed } from './form-state';

/** The server answers within 15 s. The rest is for a slow connection. */
const PATIENCE_MS = 30_000;

/** `crypto.randomUUID` is missing on plain HTTP, where a trial installation may well run. */
export function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

export async function postEnquiry(
  typed: Typed,
  { key, locale }: { key: string; locale: Locale },
): Promise<{ reference: string; areaM2?: number }> {
  try {
    const body = JSON.stringify(toEnquiry(typed));
    const response = await fetch('/api/contact', {
      method: 'POST',
      headers: {
        'Content-Type': 'application/json',
        'Accept-Language': locale,
        'Idempotency-Key': key,
      },
      body,
      // A visitor who follows a link straight after Send must not cut the message off.
      // Browsers refuse that for a body over 64 kB.
      keepalive: new Blob([body]).size < 60_000,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const answer = await response.json();
    const [fault] = answer?.fields ?? [];
    if (fault?.path === 'field') throw new OutlineRefused(fault.reason);
    if (!response.ok) throw new Error(answer?.message ?? `Status ${response.status}`);
    return { reference: answer.reference, areaM2: answer.areaM2 };
  } catch (error) {
    console.error('The message was not sent.', error);
    throw error;
  }
}
