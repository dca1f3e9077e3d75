import { postJson } from '@/test-support/server';
import { startSite } from '@/test-support/site';
import { expect, expectAccessible, expectNoOverflow, test } from './support';
import { open } from './support/open';

// On a server of its own, as the shared one's mail must keep working.
test('refused mail shows in the console and dims its light, until Retry sends it', async ({
  page,
}) => {
  const { url, mail, cookie, stop } = await startSite({ embedded: true });
  try {
    const [name, value] = cookie.split('=');
    await page.context().addCookies([{ name, value, url }]);
    mail.behaviour.replyCode = 550;
    await postJson(`${url}/api/contact`, { name: 'N', email: 'n@example.com', message: 'Hello' });

    await open(page, `${url}/dashboard/enquiries`);
    const card = page.getByRole('article');
    await expect(card).toContainText(/Forwarding failed.*550/);
    await open(page, page.url());
    await expect(page.getByText('System Degraded')).toBeVisible();
    await expectAccessible(page);
    await expectNoOverflow(page);

    await mail.reset();
    await card.getByRole('button', { name: 'Retry now' }).click();
    await expect(card).toContainText('Forwarded to staff');
    expect(mail.received).toHaveLength(1);
    await page.close();
  } finally {
    await stop();
  }
});
