// Follows docs/tutorial.md in Chromium, on an existing build, and renews the pictures in docs/images.
import { readFileSync } from 'node:fs';
import { chromium, type Locator, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { findChromium } from '@/test-support/chromium';
import { createDataDir } from '@/test-support/data-dir';
import { startServer } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';

const HEIGHT = 768;
const MOSAIC_ACCURACIES_M = { camera: '0.3', thermal: '0.4' };
const MAGNETOMETER = { swathM: '2.5', accuracyM: '0.25', maxHeightM: '2' };

const data = await createDataDir();
const server = await startServer({ env: { DATA_DIR: data.folder } });
const browser = await chromium.launch({ executablePath: findChromium() });
const context = await browser.newContext({
  baseURL: server.url,
  viewport: { width: 1366, height: HEIGHT },
  geolocation: { latitude: 34.49971, longitude: -42.5003, accuracy: 5 },
  permissions: ['geolocation'],
  reducedMotion: 'reduce',
});
const page = await context.newPage();
const dialog = page.getByRole('dialog').last();

const press = (name: string | RegExp, within: Page | Locator = page): Promise<void> =>
  within.getByRole('button', { name, exact: true }).last().click();

async function submit(name: string | RegExp): Promise<void> {
  await press(name, dialog);
  await dialog.waitFor({ state: 'hidden' });
}

async function open(path: string): Promise<void> {
  await page.goto(path);
  await page.locator('next-route-announcer').waitFor({ state: 'attached' });
}

const openMission = (rest: string): Promise<void> => open(`/dashboard/missions/M-001${rest}`);

async function drop(names: RegExp, input = page.getByLabel('Choose files')): Promise<void> {
  const zip = await fetch(`${server.url}/example-survey/example-raw-files.zip`);
  const files = Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer())))
    .filter(([name]) => names.test(name))
    .map(([name, bytes]) => ({ name, mimeType: '', buffer: Buffer.from(bytes) }));
  await input.setInputFiles(files);
}

async function shoot(): Promise<Buffer> {
  // The map's layers and photos arrive after the page, and polling keeps the network from going idle.
  await page.waitForTimeout(4000);
  return page.screenshot();
}

const save = (name: string, picture: Buffer): Promise<unknown> =>
  sharp(picture).webp({ quality: 80 }).toFile(`docs/images/${name}.webp`);

async function signIn(): Promise<void> {
  await open('/sign-in');
  await page.locator('input[name=email]').fill('admin@example.com');
  await page.keyboard.press('Enter');
  await open(await waitFor('the link', () => server.output().match(/http\S+token=[\w-]+/)?.[0]));
  await page.locator('button[type=submit]').click();
  await page.waitForURL(/dashboard$/);
}

async function plan(): Promise<void> {
  await open('/dashboard');
  await press('New mission');
  await dialog.getByRole('textbox').first().fill('Tutorial (invented)');
  await dialog.getByLabel('Position').fill('34.5, -42.5');
  await submit('Create mission');
  await openMission('/import');
  await drop(/zones/);
  await press('Confirm import');
  await page.getByRole('cell', { name: 'zones.geojson' }).first().waitFor();
  await openMission('/trial');
  await press('Import seeds');
  await drop(/seeds/, page.getByLabel('Choose a file of seeds'));
  await submit('Import');
  await openMission('?stage=plan');
  await press('Start mission');
  await page.getByText('ACTIVE', { exact: true }).waitFor();
}

async function fly(): Promise<void> {
  await openMission('?stage=fly');
  for (const [sensor, accuracyM] of Object.entries(MOSAIC_ACCURACIES_M)) {
    await drop(new RegExp(sensor));
    await dialog.getByRole('spinbutton').fill(accuracyM);
    await press('Add the layer', dialog);
    await dialog.getByRole('button', { name: 'Confirm import' }).waitFor();
    if (sensor === 'camera') await save('import-preview', await shoot());
    await press('Confirm import', dialog);
    await submit('Show the map');
    await openMission('?stage=fly');
  }
  await drop(/^3.*log/);
  for (const [name, value] of Object.entries(MAGNETOMETER))
    await page.locator(`[name="magnetometer.${name}"]`).fill(value);
  await submit('Measure coverage');
  await openMission('?stage=fly');
  await save('gaps', await shoot());
  await drop(/^4.*log/);
  await submit('Measure coverage');

  await openMission('?stage=fly&chosen=Z-003');
  await press('Exclude ground');
  await press('Type coordinates');
  const corners = readFileSync('docs/tutorial.md', 'utf8').match(/34\.\d{8}, -42\.\d+/g) ?? [];
  await dialog.getByLabel('Corners').fill(corners.join('\n'));
  await dialog.getByLabel('Reason').fill('A stand of trees');
  await submit('Exclude');

  for (const flight of ['F-003', 'F-004']) {
    await openMission(`?stage=fly&chosen=${flight}`);
    await page
      .getByRole('region', { name: flight })
      .getByRole('link', { name: /^Preview/ })
      .click();
    await press('Accept');
    await submit(/^Accept \d+ pick/);
  }
}

async function review(): Promise<Buffer> {
  await openMission('?stage=review');
  await page.getByRole('row').nth(1).click();
  await press('Confirm');
  for (const id of ['02', '03', '08', '09', '21']) {
    await page.getByRole('row', { name: `T-000${id}` }).click();
    await press('Dismiss', page.getByRole('region', { name: `T-000${id}` }));
    await page.getByRole('row', { name: new RegExp(`T-000${id}.*DISMISSED`) }).waitFor();
  }
  await page.getByText('25 to review').waitFor();
  await openMission('?stage=review&chosen=T-00017');
  return shoot();
}

async function dig(): Promise<void> {
  await openMission('?stage=dig');
  await press(/^Issue a dig list/);
  await dialog.getByText('The list will hold 26 targets.').waitFor();
  await submit('Issue list');
  await drop(/dig-sheet/, page.getByLabel('Choose a file'));
  await press('Record 13 findings');
  await submit('Done');
  for (let seeds = 5; seeds > 0; seeds--) {
    await openMission('?stage=dig&tab=findings&findings=queued');
    await press(/an admin must accept it/);
    await press('Accept…');
    await dialog.getByLabel('Reason').fill('It is one of ours');
    await submit('Accept');
  }
  await openMission('?stage=dig&chosen=L-001');
  await save('dig-list', await shoot());
}

async function handOver(): Promise<void> {
  await openMission('?stage=handOver&chosen=Z-001');
  await press('Sign off');
  await submit('Sign off');
  await openMission('/trial');
  await press('Reveal the trial');
  await submit('Reveal for good');
  await openMission('/trial');
  await save('trial', await shoot());
  await openMission('?stage=handOver&tab=packs');
  await press('Issue a pack');
  await submit('Issue');
  await page.getByRole('button', { name: 'Download pack 1' }).waitFor();
}

async function shootAt(width: number, path: string): Promise<Buffer> {
  await page.setViewportSize({ width, height: HEIGHT });
  await page.goto(path);
  return shoot();
}

try {
  await signIn();
  await plan();
  await fly();
  const desk = await review();
  await save('review', desk);
  await dig();
  await handOver();
  const phone = await shootAt(390, '/field#L-001/T-00017');
  await save('field-app', phone);
  const report = await shootAt(700, '/example-survey/report.html');
  const overview = sharp(desk)
    .extend({ right: 1114, background: 'gray' })
    .composite([
      { input: phone, left: 1378, top: 0 },
      { input: report, left: 1780, top: 0 },
    ]);
  await save('overview', await overview.toBuffer());
} finally {
  await browser.close();
  await server.kill();
  await data.remove();
}
