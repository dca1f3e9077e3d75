import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from '@jest/globals';
import { zipSync } from 'fflate';
import { joinFixes } from '@/lib/analysis/coverage/join';
import { isAppError } from '@/lib/errors/app-error';
import { describeError, phraser } from '@/lib/errors/describe';
import { distanceM } from '@/lib/geo/geodesic';
import { importQuery } from '@/lib/formats/options';
import { readSurveyFile } from '@/lib/formats/read-survey-file';
import { trackQuery } from '@/lib/formats/track/options';
import { readTrack } from '@/lib/formats/track/read-track';

export const mission = { lat: 49.31, lon: 37.11, radiusKm: 50 };
export const first = { lat: 49.310412, lon: 37.105871 };
export const second = { lat: 49.311958, lon: 37.108243 };

export const hasGdal = spawnSync('ogrinfo', ['--version']).status === 0;
export const say = phraser('en');

export function fixture(name) {
  return readFileSync(`lib/formats/fixtures/${name}`);
}

export function read(content, query = {}, area = mission) {
  return readSurveyFile(Buffer.from(content), area, importQuery.parse(query));
}

/** A file as the store gives it, in chunks of this size. */
export function sourceOf(content, chunkBytes = 1 << 20) {
  const bytes = Buffer.from(content);
  async function* read(start = 0, end = bytes.length) {
    for (let at = start; at < end; at += chunkBytes)
      yield bytes.subarray(at, Math.min(end, at + chunkBytes));
  }
  return { sizeBytes: bytes.length, read };
}

/** The track with its fixes in plain arrays, which a test can compare. */
export function inArrays(track) {
  const { lineStarts, ...lists } = track.fixes;
  const arrays = Object.entries(lists).map(([name, list]) => [
    name,
    Float64Array.from({ length: list.length }, (_, index) => list.at(index)),
  ]);
  return { ...track, fixes: { ...Object.fromEntries(arrays), lineStarts } };
}

export function trackOf(content, { needsHeight = false, ...query } = {}) {
  return readTrack(sourceOf(content), mission, trackQuery.parse(query), { needsHeight }).then(
    inArrays,
  );
}

/** A log as read, with the figures that a magnetometer flight of these settings would give it. */
export async function coverageOf(content, flight = {}, query = {}, area = mission) {
  const rules = { sensor: 'magnetometer', maxHeightM: null, maxIntervalS: 5, ...flight };
  const needsHeight = rules.maxHeightM !== null;
  const track = await readTrack(sourceOf(content), area, trackQuery.parse(query), {
    needsHeight,
  });
  return { ...inArrays(track), ...joinFixes(track.fixes, rules).figures };
}

/** The length of the legs that join fixes of one line, at most 5 s apart. */
export function flownM({ fixes: { lat, lon, timeS, lineStarts } }) {
  const at = (index) => ({ lat: lat[index], lon: lon[index] });
  const isJoined = (index) => !lineStarts.includes(index) && !(timeS[index] - timeS[index - 1] > 5);
  return lat.reduce(
    (sum, _, index) => sum + (isJoined(index) ? distanceM(at(index - 1), at(index)) : 0),
    0,
  );
}

export function refusal(content, query = {}, area = mission) {
  return refusalOf(read(content, query, area));
}

/** The refusal as the API would give it. */
export async function refusalOf(reading) {
  try {
    await reading;
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { code: error.code, message: describeError(error, 'en'), ...error.particulars.details };
  }
  throw new Error('The file was accepted');
}

export function expectPositions(detections, expected, withinM = 0.25) {
  expect(detections).toHaveLength(expected.length);
  const errorsM = expected.map((position, index) => distanceM(detections[index], position));
  expect(Math.max(0, ...errorsM)).toBeLessThanOrEqual(withinM);
}

export function zipOf(entries, options = {}) {
  const files = Object.entries(entries).map(([path, content]) => [path, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(files), options));
}

const SCHEMAS = 'http://schemas.openxmlformats.org';

/** A workbook from rows of values. A cell given as `{xml}` is written as it stands. */
export function workbookOf(sheets, { styles = '', properties = '' } = {}) {
  const cell = (value) => {
    if (value === null) return '<c/>';
    if (typeof value === 'number') return `<c><v>${value}</v></c>`;
    return value.xml ?? `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const names = Object.keys(sheets);
  const sheetXml = (rows) =>
    `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('')}</sheetData></worksheet>`;
  return zipOf({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Override PartName="/xl/styles.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml"/></Types>`,
    'xl/workbook.xml': `<workbook xmlns="${SCHEMAS}/spreadsheetml/2006/main">${properties}<sheets>${names.map((name, n) => `<sheet name="${name}" r:id="s${n}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, n) => `<Relationship Id="s${n}" Type="${SCHEMAS}/officeDocument/2006/relationships/worksheet" Target="/xl/${n}.xml"/>`).join('')}</Relationships>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    ...Object.fromEntries(names.map((name, n) => [`xl/${n}.xml`, sheetXml(sheets[name])])),
  });
}
