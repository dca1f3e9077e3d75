import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { adminApi, expect, signIn, test } from './support';
import { button, dialog } from './support/mission';
import { open } from './support/open';
import { job } from './support/simulated-job';

// Every expected figure is counted here, from what the simulator buried and what its sensors saw.
const ofKind = (kind: string) => job.things.filter((thing) => thing.kind === kind);
const isSeen = (thing) => thing.sightings.length > 0;
const targets = job.things.filter(isSeen);
const seeds = ofKind('seed');
const detected = seeds.filter(isSeen);
const misses = seeds.filter((seed) => !isSeen(seed));
const finds = ofKind('ordnance');
const unlisted = finds.filter((find) => !isSeen(find));
const live = finds.find(isSeen);
const falseAlarms = ofKind('harmless').filter(isSeen);
/** The reviewer is right, but dares to dismiss only what one sensor alone saw. */
const dismissed = falseAlarms.filter(({ sightings }) => sightings.length === 1);
const listed = targets.filter((thing) => !dismissed.includes(thing));
const digs = listed.length - detected.length;
const coveredPercent = `${((100 * job.coveredM2) / job.areaM2).toFixed(1)}%`;

/** Wilson's 95% interval, in whole per cent. */
const [low, high] = [-1, 1].map((sign) => {
  const [k, n, z] = [detected.length, seeds.length, 1.96];
  const bound =
    (k + z ** 2 / 2 + sign * z * Math.sqrt((k * (n - k)) / n + z ** 2 / 4)) / (n + z ** 2);
  return Math.round(100 * bound);
});

function outcomeOf(thing) {
  if (thing === live) return 'Ordnance';
  return { seed: 'Seed', ordnance: 'Removed', harmless: 'Scrap' }[thing.kind];
}

async function submit(page: Page, name: string) {
  await button(dialog(page), name).click();
  await expect(page.getByRole('dialog')).toHaveCount(0, { timeout: 60_000 });
}

test('a job goes from logs to pack, and every figure equals a count from the truth', async ({
  page: operator,
  otherPage: admin,
  browser,
  guard,
}) => {
  test.slow();
  const { id } = await adminApi('POST', '/missions', { location: 'Simulated', ...job.corner });
  await adminApi('POST', `/missions/${id}/zones`, { geometry: job.zone });
  const path = `/dashboard/missions/${id}`;
  const [phone, client] = await Promise.all(
    [{ viewport: { width: 390, height: 844 } }, {}].map(async (options) => {
      const context = await browser.newContext(options);
      guard.watch(context);
      return context.newPage();
    }),
  );

  await test.step('an admin enters the seeds', async () => {
    await signIn(admin, 'admin');
    await open(admin, `${path}/trial`);
    await button(admin, 'Import seeds').click();
    await admin.getByLabel('Choose a file of seeds').setInputFiles(job.seedFile);
    await expect(dialog(admin)).toContainText(`New seeds: ${seeds.length};`);
    await submit(admin, 'Import');
    await admin.goto('about:blank');
  });

  await test.step('an operator drops the logs, and then the detections', async () => {
    await signIn(operator, 'operator');
    await open(operator, `${path}?stage=fly`);
    await operator.getByLabel('Choose files').setInputFiles(job.flights.map(({ log }) => log));
    for (const { sensor, settings } of job.flights)
      // The form offers the height limit that another test last used.
      for (const [name, value] of Object.entries({ ...settings, maxHeightM: '' }))
        await operator.locator(`[name="${sensor}.${name}"]`).fill(String(value));
    await operator.getByLabel('carried or towed').check();
    await submit(operator, 'Measure coverage');
    await expect(operator.getByRole('region', { name: 'Left to fly' })).toContainText(
      coveredPercent,
    );

    for (const flight of (await adminApi('GET', `/missions/${id}/flights`)).items) {
      const { results } = job.flights.find(({ sensor }) => sensor === flight.sensor);
      await open(operator, `${path}/import?flight=${flight.id}`);
      await operator.locator('input[type=file]').setInputFiles(results);
      await button(operator, 'Confirm import').click();
      await expect(operator.getByRole('cell', { name: flight.id })).toBeVisible();
    }
  });

  const stored = (await adminApi('GET', `/missions/${id}/targets`)).items;
  const thingOf = (targetId: string) => job.thingAt(stored.find(({ id }) => id === targetId));
  const countOf = async (list: string) =>
    (await adminApi('GET', `/missions/${id}/${list}`)).items.length;
  const team = await signIn(phone, 'team');

  await test.step('the operator reviews, and gives the rest to a team', async () => {
    await open(operator, `${path}?mode=review`);
    await expect(operator.getByText(`${targets.length} left`)).toBeVisible();
    const mode = operator.getByRole('region', { name: 'Review mode' });
    for (const target of stored) {
      await expect(mode.getByRole('heading', { level: 2 })).toHaveText(target.id);
      await operator.keyboard.press(dismissed.includes(thingOf(target.id)) ? 'd' : 'ArrowRight');
    }
    await expect(mode).toContainText(`${listed.length} targets are still unreviewed.`);
    await expect.poll(() => countOf('targets?status=DISMISSED')).toBe(dismissed.length);

    await open(operator, `${path}?stage=dig`);
    await operator
      .getByRole('button', { name: /^Issue a dig list/ })
      .last()
      .click();
    await expect(dialog(operator)).toContainText(`The list will hold ${listed.length} targets.`);
    await submit(operator, 'Issue list');
    await button(operator, 'Teams…').click();
    await dialog(operator).getByLabel(team.email).check();
    await submit(operator, 'Save');
  });

  await test.step('the team digs where the phone says, and records what lies there', async () => {
    async function record(thing) {
      await phone.getByRole('radio', { name: new RegExp(`^${outcomeOf(thing)} `) }).check();
      if (!isSeen(thing)) await phone.getByLabel('Where it lay').fill(`${thing.lat}, ${thing.lon}`);
      await button(phone, 'Save the finding').click();
      await expect(button(phone, 'Save the finding')).toHaveCount(0);
    }
    await open(phone, '/field');
    await phone.getByRole('link', { name: /L-\d+/ }).click();
    const rows = phone.getByRole('link', { name: /^T-\d+/ });
    await expect(rows).toHaveCount(listed.length);
    for (const targetId of await rows.evaluateAll((links) => links.map((link) => link.id))) {
      await rows.filter({ hasText: targetId }).click();
      const degrees = await phone.locator('dt:text-is("Degrees") + dd').innerText();
      const [lat, lon] = degrees.split(',').map(Number);
      await phone.getByRole('link', { name: 'Record a finding' }).click();
      await record(job.thingAt({ lat, lon }));
      await expect(phone.getByRole('link', { name: 'Record another finding' })).toBeVisible();
      await phone.goBack();
    }
    for (const thing of unlisted) {
      await phone.getByRole('link', { name: 'Report an item on no list' }).click();
      await record(thing);
    }
    await expect
      .poll(() => countOf('findings'), { timeout: 60_000 })
      .toBe(listed.length + unlisted.length);
    await expect(phone.getByRole('link', { name: '0 waiting' })).toBeVisible();
    await phone.context().close();
  });

  await test.step('the admin accepts the seeds that came back, and reveals the trial', async () => {
    await open(admin, `${path}?stage=dig&tab=findings&findings=queued`);
    const waiting = admin.getByRole('button', { name: /an admin must accept it/ });
    for (const target of stored.filter(({ id }) => thingOf(id).kind === 'seed')) {
      await waiting.filter({ hasText: target.id }).click();
      await button(admin.getByRole('region', { name: target.id }), 'Accept…').click();
      await expect(dialog(admin)).toContainText(`Seed ${thingOf(target.id).id} was planted`);
      await dialog(admin).getByLabel('Reason').fill('It is ours');
      await submit(admin, 'Accept');
    }
    await open(admin, `${path}/trial`);
    await button(admin, 'Reveal the trial').click();
    await submit(admin, 'Reveal for good');
    await admin.goto('about:blank');
  });

  await test.step('the operator reads the figures, and issues a pack', async () => {
    await open(operator, `${path}?stage=dig`);
    for (const figure of [
      `Ordnance found${finds.length}Items that teams found. Still in place: 1.`,
      `${digs} targets searched, ${finds.length - unlisted.length} with ordnance.`,
      `Missed by the survey${unlisted.length}`,
      `Seeds recovered${detected.length}`,
    ])
      await expect(operator.getByRole('region', { name: 'What the digs taught' })).toContainText(
        figure,
      );

    await open(operator, `${path}/trial`);
    const perHectare = Number(((falseAlarms.length / job.coveredM2) * 10_000).toFixed(1));
    for (const figure of [
      `${detected.length} of ${seeds.length}. Wilson 95% interval: ${low}% to ${high}%.`,
      `per covered hectare${perHectare}${falseAlarms.length} dismissed targets`,
      `Seeds dismissed0 of ${seeds.length}`,
      `Seeds recovered${detected.length} of ${seeds.length}`,
    ])
      await expect(operator.getByRole('region', { name: 'Score' })).toContainText(figure);
    await expect(operator.getByText('Not blind')).toHaveCount(0);
    for (const { sensor } of job.flights) {
      const own = seeds.filter(({ sightings }) => sightings.some((one) => one.sensor === sensor));
      const name = new RegExp(`^${sensor}.* Covered`, 'i');
      await expect(operator.getByRole('row', { name }).getByRole('cell').first()).toContainText(
        `% ${own.length} of ${seeds.length}`,
      );
    }
    for (const { id, isCovered } of misses)
      await expect(
        operator.getByRole('region', { name: `Misses: ${misses.length}` }),
      ).toContainText(`${id} · ${isCovered ? 'Covered, but not seen' : 'Never covered'}`);

    await open(operator, `${path}?stage=handOver&tab=packs`);
    await button(operator, 'Issue a pack').click();
    await submit(operator, 'Issue');
  });

  await test.step('a client downloads the pack, which says the same', async () => {
    await adminApi('PUT', `/missions/${id}/clients/${(await signIn(client, 'client')).id}`);
    await open(client, path);
    await client.getByRole('link', { name: 'See the packs' }).click();
    const download = client.waitForEvent('download');
    await button(client, 'Download pack 1').click();
    const { SHA256SUMS, ...files } = unzipSync(readFileSync(await (await download).path()));
    expect(strFromU8(SHA256SUMS).trim().split('\n')).toEqual(
      Object.entries(files).map(
        ([name, bytes]) => `${createHash('sha256').update(bytes).digest('hex')}  ${name}`,
      ),
    );

    /** A line for each point of a layer: the thing that really lies there, and what is said of it. */
    const layer = (name: string, property: string) =>
      JSON.parse(strFromU8(files[`${name}.geojson`]))
        .features.map(({ geometry: { coordinates }, properties }) => {
          const thing = job.thingAt({ lat: coordinates[1], lon: coordinates[0] });
          return `${thing?.id} ${properties[property]}`;
        })
        .sort();
    const truth = (things, valueOf) => things.map((one) => `${one.id} ${valueOf(one)}`).sort();
    const statusOf = (thing) =>
      thing === live ? 'CONFIRMED' : thing.hazard ? 'REMOVED' : 'DISMISSED';
    const sighted = targets.flatMap((thing) => thing.sightings.map(() => thing));
    expect(layer('detections', 'status')).toEqual(truth([...sighted, ...unlisted], statusOf));
    expect(layer('targets', 'status')).toEqual(truth([...targets, ...unlisted], statusOf));
    expect(layer('seeds', 'detected')).toEqual(truth(seeds, isSeen));
    expect(layer('findings', 'outcome')).toEqual(
      truth([...listed, ...unlisted], (thing) => outcomeOf(thing).toLowerCase()),
    );

    await client.goto('about:blank');
    await client.setContent(strFromU8(files['report.html']));
    for (const figure of [
      `${coveredPercent} of the ground`,
      `${(job.areaM2 - job.coveredM2).toLocaleString('en')} m² inside the zones has not been`,
      `${finds.length - 1} confirmed and removed, 1 confirmed and not yet removed, ${falseAlarms.length} judged harmless`,
      `searched ${digs} targets and found ${finds.length} items of ordnance`,
      `had missed ${unlisted.length} of them`,
      `detected ${detected.length} of ${seeds.length} to within 1 m.`,
      '1 target is still open',
    ])
      await expect(client.locator('.cover')).toContainText(figure);
    await client.context().close();
  });
});
