import { codeIn, isSignInMail } from '@/test-support/mail-server';
import {
  ADMIN_EMAIL,
  adminApi,
  expect,
  expectAccessible,
  expectNoOverflow,
  requestLink,
  signIn,
  test,
  uniqueEmail,
  waitForMail,
} from './support';
import { open } from './support/open';

test('a mail scanner cannot spend the link, and its owner can use it once', async ({
  page,
  otherPage,
}) => {
  const link = await requestLink(page, ADMIN_EMAIL);
  await otherPage.goto(link);

  await page.goto(link);
  await page.getByRole('button', { name: 'Sign in' }).dblclick();
  await expect(page).toHaveURL('/dashboard');
  await expect(page.getByText(ADMIN_EMAIL)).toBeVisible();

  await otherPage.getByRole('button', { name: 'Sign in' }).click();
  await expect(otherPage.getByText('That link has been used or has expired')).toBeVisible();
});

test('signing out leaves no way back to private pages', async ({ page, guard }) => {
  // A poll that is on its way as the session ends is rightly refused.
  guard.allow(/status of 401 .*\/api\/v1\/revision\)$/);
  await signIn(page, 'admin');
  await open(page, '/dashboard');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/sign-in');
  await expect(page.getByRole('button', { name: 'Sign out' })).toBeHidden();
  await page.goto('/dashboard/people');
  await expect(page).toHaveURL('/sign-in?next=%2Fdashboard%2Fpeople');
});

test('a console address is returned to after sign-in, also on another device', async ({
  page,
  otherPage,
}) => {
  const { email } = await adminApi('POST', '/people', {
    email: uniqueEmail(),
    role: 'operator',
    allMissions: true,
  });
  const { id } = await adminApi('POST', '/missions', { location: 'Linked', lat: 44, lon: 31 });
  const address = `/uk/dashboard/missions/${id}?stage=review&q=%D1%8F`;
  const link = await requestLink(page, email, address);
  await otherPage.goto(link);
  await otherPage.getByRole('button', { name: 'Увійти' }).click();
  await expect(otherPage).toHaveURL(address);

  // A spent link keeps the address for the next one.
  await page.goto(link);
  await page.getByRole('button', { name: 'Увійти' }).click();
  await expect(page).toHaveURL(/notice=expired&next=%2Fdashboard%2Fmissions/);

  await page.goto(await requestLink(page, email, '/sign-in?next=/contact'));
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page).toHaveURL('/dashboard');
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('signing in works by keyboard, and keeps the language', async ({ page }) => {
    const { email } = await adminApi('POST', '/people', { email: uniqueEmail(), role: 'client' });
    await page.goto(await requestLink(page, email, '/uk/sign-in'));
    await page.getByRole('button', { name: 'Увійти' }).press('Enter');
    await expect(page).toHaveURL('/uk/dashboard');
    await expect(page.getByText(email)).toBeVisible();
  });

  test('the code needs no retyped address, and whoever is signed in is led on', async ({
    page,
  }) => {
    const { email } = await adminApi('POST', '/people', { email: uniqueEmail(), role: 'client' });
    await requestLink(page, email);
    const mail = await waitForMail((one) => isSignInMail(one, email));
    await page.getByRole('link', { name: 'Enter the code from the mail' }).click();
    for (const code of ['00000000', codeIn(mail)]) {
      await expect(page.getByLabel('Email')).toHaveValue(email);
      await page.getByLabel('Code').fill(code);
      await Promise.all([page.waitForEvent('load'), page.getByLabel('Code').press('Enter')]);
    }
    await expect(page).toHaveURL('/dashboard');
    const kept = await page.context().cookies();
    expect(kept.map(({ name }) => name)).toEqual(['console.session_token']);

    await page.goto('/uk/sign-in?next=/dashboard%3Fq%3D1');
    await expect(page).toHaveURL('/uk/dashboard?q=1');
  });
});

for (const prefix of ['', '/uk']) {
  test(`${prefix}/sign-in is accessible at each step, and fits 320 px`, async ({ page }) => {
    for (const step of ['', '?notice=sent', '?notice=expired', '/confirm?token=unknown']) {
      await page.goto(`${prefix}/sign-in${step}`);
      await expectAccessible(page);
      await expectNoOverflow(page);
    }
  });
}
