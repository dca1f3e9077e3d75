import { expect, test } from '@jest/globals';
import { photoFix, photoTrack } from './photo-track';

const photo = (second, Model = 'M3E') =>
  photoFix(
    {
      ...{ latitude: 49 + second / 1e5, longitude: 37, Model, OffsetTimeOriginal: '+03:00' },
      DateTimeOriginal: `2026:05:01 10:00:${String(second).padStart(2, '0')}`,
    },
    'drone-dji:RelativeAltitude="+30.10"',
  );

test('photos are joined in order of time, but not across a pause or to another camera', () => {
  const photos = [...[2, 0, 5, 7, 40, 42].map((second) => photo(second)), photo(3, 'other')];
  const { gpx, ...counts } = photoTrack([...photos, photoFix({ latitude: 0, longitude: 0 }, '')]);
  expect(counts).toEqual({ intervalS: 3, placed: 6, unplaced: 1, ofOtherCameras: 1 });
  expect(gpx.split('</trkseg>').map((part) => part.split('<trkpt').length - 1)).toEqual([4, 2, 0]);
  expect(gpx).toContain('<ele>30.1</ele><time>2026-05-01T07:00:00.000Z</time>');
});

test('two photos that are far apart in time cover nothing between them', () => {
  expect(photoTrack([photo(0), photo(50)]).gpx).toContain('</trkseg><trkseg>');
});
