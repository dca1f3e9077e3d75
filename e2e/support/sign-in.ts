import type { Page } from '@playwright/test';
import type { Role } from '@/lib/access/actor';
import { firstLink, isSignInMail } from '@/test-support/mail-server';
import { askForLink } from '@/test-support/server';
import { allMail, uniqueEmail, waitForMail } from './mailbox';
import { hydrated } from './open';
import { settled } from './settled';

export { ADMIN_EMAIL } from '@/test-support/site';

/** Calls `/api/v1` as the listed admin, to set a test up. Returns the JSON; a refusal throws. */
export async function adminApi(method: string, path: string, body?: unknown) {
  const response = await fetch(`${process.env.E2E_URL}/api/v1${path}`, {
    method,
    headers: { cookie: process.env.E2E_ADMIN_COOKIE as string, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return response.status === 204 ? undefined : response.json();
}

/** Asks for a link on the sign-in page, and returns the one that the mail server receives. */
export async function requestLink(page: Page, email: string, signInPath = '/sign-in') {
  const earlier = allMail().length;
  await page.goto(signInPath);
  await page.locator('input[name=email]').fill(email);
  await page.locator('button[type=submit]').click();
  await page.waitForURL(/notice=sent/);
  return firstLink(await waitForMail((mail, at) => at >= earlier && isSignInMail(mail, email)));
}

/** Has a new person's first link mailed, as if they had asked on another device. */
export async function firstLinkFor(email: string) {
  askForLink(process.env.E2E_URL as string, email);
  return firstLink(await waitForMail((mail) => isSignInMail(mail, email)));
}

/** Signs in someone who has access, through the mailed link, and ends on the dashboard or in the field app. */
export async function signInAs(page: Page, email: string) {
  await page.goto(await requestLink(page, email));
  await page.locator('button[type=submit]').click();
  await page.waitForURL(/\/(dashboard|field)$/);
  await hydrated(page);
  await settled(page);
}

/**
 * Invites a new person with the role, and gives the page's browser their session, from a mailed
 * link. No page is opened: sign-in.spec.ts goes through the screens. An operator has all missions,
 * unless the test says otherwise.
 */
export async function signIn(
  page: Page,
  role: Role,
  { allMissions = role === 'operator' || undefined }: { allMissions?: boolean } = {},
): Promise<{ id: string; email: string }> {
  const person = await adminApi('POST', '/people', { email: uniqueEmail(role), role, allMissions });
  const data = { token: new URL(await firstLinkFor(person.email)).searchParams.get('token') };
  await page.request.post('/api/auth/confirm', { data, failOnStatusCode: true });
  return person;
}
