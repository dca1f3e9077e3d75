import { expect, signIn, test } from './support';
import { open } from './support/open';

test('a download that is refused saves nothing and says why, and one that is cut short carries on', async ({
  page,
  guard,
}) => {
  guard.allow(/422/);
  const saved: string[] = [];
  page.on('download', (download) => saved.push(download.suggestedFilename()));
  await signIn(page, 'admin');
  await open(page, '/dashboard/enquiries');
  const link = page.getByRole('link', { name: 'Export CSV' });
  const once = { times: 1 };

  const json = { code: 'file-too-slow', message: 'The file could not be made in time' };
  await page.route(/enquiries\/export/, (route) => route.fulfill({ status: 422, json }), once);
  await link.click();
  await expect(page.getByText(json.message)).toBeVisible();
  expect(saved).toEqual([]);

  await page.route(
    /enquiries\/export/,
    async (route) => {
      const response = await route.fetch();
      const headers = {
        ...response.headers(),
        'content-encoding': 'identity',
        'content-length': '20',
      };
      await route.fulfill({ headers, body: (await response.body()).subarray(0, 20) });
    },
    once,
  );
  await link.press('Enter');
  await expect.poll(() => saved).toEqual([expect.stringMatching(/^enquiries-[\d-]+\.csv$/)]);
  await expect(page.getByText(json.message)).toBeHidden();
});
