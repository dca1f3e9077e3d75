import { expect, test } from '@jest/globals';
import { identifyFile } from '@/lib/formats/identify';
import { areaM2 } from '@/lib/geo/shape';
import { coverageOf, fixture, read, refusal, refusalOf } from '@/test-support/survey-files';

// The answers in expected.json were computed by GeographicLib.
const entries = JSON.parse(String(fixture('logs/expected.json'))).map((entry) => ({
  ...entry,
  bytes: fixture(`logs/${entry.file}`),
  area: { ...entry.mission, radiusKm: 50 },
}));
const flown = entries.filter(({ track, refused }) => track && !refused);

test.each(flown)('$file is a track', async ({ bytes, area, flight, track, slackM }) => {
  const { lengthM, startedAt } = await coverageOf(bytes, flight, {}, area);
  expect(Math.abs(lengthM - track.lengthM)).toBeLessThanOrEqual(slackM ?? track.lengthM / 100);
  if (track.startedAt) expect(startedAt.toISOString()).toBe(track.startedAt);
});

test.each(flown)('$file is known for a log, and is not imported', async ({ bytes, area }) => {
  expect((await identifyFile(bytes, area)).kind).toBe('track');
  expect((await refusal(bytes, {}, area)).code).toBe('track-log');
});

test.each(entries.filter(({ refused }) => refused))(
  '$file is refused with $refused',
  async ({ bytes, area, flight, track, refused }) => {
    const reading = track ? coverageOf(bytes, flight, {}, area) : read(bytes, {}, area);
    expect((await refusalOf(reading)).code).toBe(refused);
    expect((await identifyFile(bytes, area)).kind).toBe(
      refused === 'not-a-track' ? 'results' : 'track',
    );
  },
);

test.each(entries.filter(({ points }) => points))('$file gives only zones', async (entry) => {
  const { detections, zones, ignored } = await read(entry.bytes, {}, entry.area);
  expect(detections).toEqual(entry.points);
  expect(zones.map(({ geometry }, at) => areaM2(geometry) / entry.zoneAreasM2[at])).toEqual([
    expect.closeTo(1, 3),
  ]);
  expect(ignored).toContainEqual(expect.objectContaining({ kind: 'waypoint', count: 6 }));
  expect(await identifyFile(entry.bytes, entry.area)).toMatchObject({
    kind: 'plan',
    hasZones: true,
  });
});
