import { readFile } from 'node:fs/promises';
import type { APIRequestContext, Page } from '@playwright/test';
import { firstLink } from '@/test-support/mail-server';
import {
  ADMIN_EMAIL,
  adminApi,
  allMail,
  expect,
  expectAccessible,
  expectNoOverflow,
  refresh,
  settled,
  signIn,
  signInAs,
  test,
  uniqueEmail,
  waitForMail,
} from './support';
import { open } from './support/open';

async function enquire(request: APIRequestContext, fields = {}) {
  const data = {
    name: 'Олена Коваль',
    email: uniqueEmail(),
    message: 'Forty hectares.',
    ...fields,
  };
  const response = await request.post('/api/contact', { data });
  return { ...data, reference: (await response.json()).reference };
}

const cardOf = (page: Page, { reference }: { reference: string }) =>
  page.getByRole('article').filter({ hasText: reference });

test('an admin finds an enquiry, reads it as text, exports it and erases it', async ({
  page,
  request,
}) => {
  const message = '<img src=x onerror=alert(1)> Поле під Ізюмом';
  const [wanted, other] = [await enquire(request, { message }), await enquire(request)];
  await signIn(page, 'admin');
  await page.clock.install();
  await open(page, '/dashboard');
  await page.getByRole('link', { name: 'Enquiries', exact: true }).click();
  await page.waitForURL(/enquiries$/);
  await settled(page);
  await page.getByRole('searchbox').fill('ізюм');
  await page.keyboard.press('Enter');
  await page.waitForURL(/q=/);
  await expect(cardOf(page, other)).toBeHidden();

  const card = cardOf(page, wanted);
  await expect(card).toContainText(message);
  await expect(card).toContainText('Forwarded to staff');
  await expect(card.getByRole('link', { name: 'Reply' })).toHaveAttribute(
    'href',
    new RegExp(`^mailto:${wanted.email}\\?subject=.*${wanted.reference}`),
  );
  await card.getByRole('button', { name: 'Mark handled' }).press('Enter');
  await expect(page.getByRole('link', { name: 'Handled 1' })).toBeVisible();
  await expect(card).toBeFocused();
  const notice = page.getByText(`Saved: Mark the enquiry from ${wanted.name} as handled`);
  await expect(notice).toBeVisible();
  await page.clock.runFor(5000);
  await expect(notice).toBeHidden();

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect([csv.includes(message), csv.includes(other.reference)]).toEqual([true, false]);

  await card.getByRole('button', { name: 'Erase' }).click();
  await page.getByRole('button', { name: 'Erase for good' }).click();
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('');
});

test('the Ukrainian inbox exports with semicolons, as Excel expects there', async ({
  page,
  request,
}) => {
  const { reference } = await enquire(request);
  await signIn(page, 'admin');
  await open(page, `/uk/dashboard/enquiries?q=${reference.replaceAll('-', '')}`);
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Експорт у CSV' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toContain(`\r\n${reference};`);
});

test('a double tap on Decline declines once, and reports no failure', async ({ page, request }) => {
  const asked = await enquire(request, { source: 'client-portal' });
  await signIn(page, 'admin');
  await open(page, `/dashboard/enquiries?q=${asked.reference}`);
  await page.getByRole('button', { name: 'Decline' }).dblclick();
  await expect(cardOf(page, asked)).toContainText('Declined');
  await settled(page);
  await expect(page.getByText('Not saved')).toBeHidden();
});

test('spam is not mailed until it is restored', async ({ page, request }) => {
  const spam = await enquire(request, { website: 'https://spam.example' });
  const isItsMail = ({ subject }: { subject: string }) => subject.includes(spam.reference);
  await signIn(page, 'admin');
  await open(page, '/dashboard/enquiries');
  await expect(cardOf(page, spam)).toBeHidden();
  await page.getByRole('link', { name: /^Spam/ }).click();
  expect(allMail().some(isItsMail)).toBe(false);
  await cardOf(page, spam).getByRole('button', { name: 'Restore' }).click();
  await waitForMail(isItsMail);
});

test('an approved request leads its sender into the console, until they are removed', async ({
  page,
  otherPage,
  request,
  guard,
}) => {
  const asked = await enquire(request, { source: 'client-portal' });
  await signInAs(page, ADMIN_EMAIL);
  await open(page, '/dashboard/enquiries');
  await page.getByLabel('Source').selectOption('client-portal');
  await page.waitForURL(/source=client-portal/);
  await cardOf(page, asked).getByRole('button', { name: 'Approve' }).click();
  await page.getByRole('button', { name: 'Approve and invite' }).click();
  await expect(cardOf(page, asked)).toContainText('Approved');

  const invitation = await waitForMail(({ to }) => to.includes(asked.email));
  expect(new URL(firstLink(invitation)).pathname).toBe('/sign-in');
  await signInAs(otherPage, asked.email);
  await expect(otherPage.getByText(asked.email)).toBeVisible();

  await page.getByRole('link', { name: 'People' }).click();
  await expect(page.getByText('Admin while listed in ADMIN_EMAILS')).toBeVisible();
  guard.allow(/status of 401/);
  await page.getByRole('button', { name: `Remove ${asked.email}` }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(page.getByText(`Removed ${asked.email}`)).toBeVisible();
  await refresh(otherPage);
  await expect(otherPage.getByText('Your session has ended').first()).toBeVisible();
});

test('an admin invites a person, changes their role, and is told of a repeat', async ({
  page,
  guard,
}) => {
  const email = uniqueEmail('colleague');
  await signIn(page, 'admin');
  await open(page, '/dashboard/people');
  async function invite() {
    await page.getByRole('button', { name: 'Invite' }).click();
    await page.getByLabel('Email').fill(email);
    await page.getByLabel('Language of the invitation').selectOption('uk');
    await page.getByRole('button', { name: 'Send the invitation' }).click();
  }
  await invite();
  expect((await waitForMail(({ to }) => to.includes(email))).subject).toMatch(/^Запрошення/);

  await page.getByRole('button', { name: `Change role: ${email}` }).click();
  await page.getByRole('radio', { name: /^Operator/ }).check();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText(`Made ${email} an operator`)).toBeVisible();

  guard.allow(/status of 409/);
  await invite();
  await expect(page.getByRole('dialog')).toContainText(`${email} already has access`);
});

for (const prefix of ['', '/uk']) {
  test(`the admin screens under ${prefix}/ are accessible with each dialog, and fit 320 px`, async ({
    page,
    request,
  }) => {
    const long = { name: 'N'.repeat(200), email: uniqueEmail('a'.repeat(50)) };
    await enquire(request, { ...long, message: 'M'.repeat(500), source: 'client-portal' });
    await adminApi('POST', '/people', { email: long.email, role: 'client' });
    await signIn(page, 'admin');
    const screens = { 'enquiries?q=nothing-has-this': 0, enquiries: 2, people: 3 };
    for (const [screen, dialogs] of Object.entries(screens)) {
      await open(page, `${prefix}/dashboard/${screen}`);
      await expectAccessible(page);
      await expectNoOverflow(page);
      for (let at = 0; at < dialogs; at++) {
        await page.locator('main [aria-haspopup=dialog]').nth(at).press('Enter');
        await expect(page.getByRole('dialog')).toBeVisible();
        await expectAccessible(page);
        await page.keyboard.press('Escape');
      }
    }
  });
}

test('on a phone a key is revoked, and is then no longer offered to copy', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await signIn(page, 'admin');
  await open(page, '/dashboard');
  await page.getByRole('button', { name: 'Config' }).click();
  await page.getByRole('button', { name: 'New key' }).click();
  const form = page.getByRole('dialog', { name: 'New key' });
  const name = uniqueEmail('rover');
  await form.getByLabel('Name').fill(name);
  await form.getByLabel('All missions').check();
  await form.locator('[name=canRead]').check();
  await form.locator('button[type=submit]').click();
  await expect(page.getByText('Copy it now')).toBeVisible();

  const revoke = page.getByRole('button', { name: `Revoke ${name}` });
  const { x, width } = await revoke.boundingBox();
  expect(x + width).toBeLessThan(390);
  await expectAccessible(page);
  await revoke.click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByText('Copy it now')).toBeHidden();
});
