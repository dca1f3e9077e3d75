import { strFromU8, unzipSync } from 'fflate';
import { movedBy } from '@/lib/geo/offset';
import { geoTiff } from '@/test-support/geotiff';
import { adminApi, expect, expectAccessible, signIn } from './support';
import { link, listAt, newTeam, record, storedOn, takeList, test, waiting } from './support/field';
import { button } from './support/mission';

const LAT = -58.4;
const pictures = (page) => page.getByRole('img', { name: /^The ground round/ });
const widths = (page) => pictures(page).evaluateAll((all) => all.map((one) => one.naturalWidth));

/** Adds a small mosaic for a new flight, and waits until it is ready. */
async function addLayer(missionId: string, sensor: string) {
  const mission = `/missions/${missionId}`;
  const flight = await adminApi('POST', `${mission}/flights`, { sensor, swathM: 10, accuracyM: 1 });
  const address = `${process.env.E2E_URL}/api/v1${mission}/layers?filename=a.tif&flight=${flight.id}`;
  const headers = { cookie: process.env.E2E_ADMIN_COOKIE as string };
  const kind = sensor === 'thermal' ? 'band' : 'colour';
  const body = geoTiff({ corner: movedBy({ lat: LAT, lon: 26 }, -4, 3), kind });
  const { id } = await (await fetch(address, { method: 'POST', headers, body })).json();
  await expect.poll(async () => (await adminApi('GET', `/layers/${id}`)).state).toBe('READY');
  return id;
}

test('pictures go with a target to the phone, the sheet and the report, and a team gets no other ground', async ({
  phone,
  page,
}) => {
  const team = await newTeam();
  const { id, missionId, targets } = await listAt(LAT, 2, [team]);
  const layer = await addLayer(missionId, 'camera');
  await addLayer(missionId, 'thermal');
  const { entries } = await adminApi('GET', `/dig-lists/${id}`);
  expect(entries.map((entry) => entry.pictures?.map(({ sensor }) => sensor))).toEqual([
    ['camera', 'thermal'],
    undefined,
  ]);

  await test.step('the phone says that pictures are missing, and then keeps them for no signal', async () => {
    phone.link.lose = (_method, path) => (path.includes('/pictures/') ? 'request' : null);
    const taking = takeList(phone.page, team.email, id);
    await expect(phone.page.getByText(/photos are not on the phone yet/)).toBeVisible();
    await phone.goOnline();
    await taking;
    await record(phone.page, targets[0], 'Ordnance');
    await expect(waiting(phone.page, 0)).toBeVisible();
    phone.goOffline();
    await phone.page.reload();
    await link(phone.page, targets[0]).click();
    await expect.poll(async () => (await widths(phone.page)).filter(Boolean)).toHaveLength(2);
    await expectAccessible(phone.page);
    await phone.goOnline();
  });

  await test.step('the sheet prints only once its pictures are there', async () => {
    await signIn(page, 'operator');
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/pictures/*', (route) => held.then(() => route.continue()));
    await page.addInitScript(() => (window.print = () => void (document.title = 'printed')));
    await page.goto(`/dashboard/dig-lists/${id}/sheet`, { waitUntil: 'domcontentloaded' });
    // The footer is set once the page's scripts run.
    await expect(page.locator('html')).toHaveAttribute('style', /issued/);
    await button(page, 'Print or save as PDF').click();
    await expect(button(page, 'Waiting for pictures…')).toBeVisible();
    await expect(page).not.toHaveTitle('printed');
    release();
    await expect(page).toHaveTitle('printed');
    expect((await widths(page)).filter(Boolean)).toHaveLength(2);
  });

  await test.step('the report and the pack show them with the hazard and with the find', async () => {
    await page.goto(`/dashboard/missions/${missionId}/report`);
    await expect(pictures(page)).toHaveCount(4);
    const pack = await adminApi('POST', `/missions/${missionId}/packs`);
    const zip = await (await page.request.get(`/api/v1/packs/${pack.id}/download`)).body();
    const html = strFromU8(unzipSync(zip)['report.html']);
    expect(html.match(/src="data:image\/jpeg[^"]+" alt="The ground round/g)).toHaveLength(4);
  });

  await test.step('the team reaches nothing else, and loses them with the list', async () => {
    const cookie = (await phone.context.cookies()).map((one) => `${one.name}=${one.value}`);
    const status = async (path: string) =>
      (
        await fetch(`${process.env.E2E_URL}/api/v1${path}`, {
          headers: { cookie: cookie.join('; ') },
        })
      ).status;
    const picture = (target: string, of = layer) =>
      `/dig-lists/${id}/targets/${target}/pictures/${of}`;
    const other = await listAt(LAT, 1, []);
    const foreign = await addLayer(other.missionId, 'camera');
    expect(await status(picture(targets[0]))).toBe(200);
    expect(await status(picture(other.targets[0]))).toBe(404);
    expect(await status(picture(targets[0], foreign))).toBe(404);
    expect(await status(`/layers/${layer}/tiles/0/0/0`)).toBe(404);

    await adminApi('POST', `/dig-lists/${id}/withdraw`, {});
    expect(await status(picture(targets[0]))).toBe(404);
    await phone.goOnline();
    await expect.poll(async () => (await storedOn(phone.page))['field-lists/photos']).toEqual([]);
  });
});
