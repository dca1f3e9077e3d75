import { PASS_HEADER, type SessionFacts } from '@/lib/access/sign-in-terms';
import { ApiError, fetchOk, jsonOf } from '@/lib/api/client';
import type { FindingReceived, NewFinding } from '@/lib/records/schemas/finding';

const TIMEOUT_MS = 20_000;

function call(path: string, init: RequestInit): Promise<Response> {
  return fetchOk(`/api/${path}`, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

export async function postAuth(
  step: 'link' | 'code' | 'sign-out',
  locale: string,
  body: object = {},
): Promise<void> {
  const headers = { 'content-type': 'application/json', 'accept-language': locale };
  await call(`auth/${step}`, { method: 'POST', headers, body: JSON.stringify(body) });
}

/** `null` only when our server says that nobody is signed in. A Wi-Fi login page's answer throws. */
export async function askSession(): Promise<(SessionFacts & { pass?: string }) | null> {
  const response = await call('auth/session', {});
  const { session } = await jsonOf<{ session?: SessionFacts | null }>(response);
  if (session === undefined) throw new ApiError(0);
  return session && { ...session, pass: response.headers.get(PASS_HEADER) ?? undefined };
}

/** Whether the server has this finding, by whatever way it came. It needs no sign-in. */
export async function askReceipt(finding: NewFinding): Promise<FindingReceived> {
  const headers = { 'content-type': 'application/json' };
  return jsonOf(await call('receipts', { method: 'POST', headers, body: JSON.stringify(finding) }));
}
