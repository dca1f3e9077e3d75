// Makes a log of where a camera's photos were taken. It runs in the browser, which keeps the photos.
import type { Position } from '@/lib/geo/position';
import { groupBy } from '@/lib/group-by';

/** A survey camera fires more often than this, so a longer wait is a pause. */
const LONGEST_INTERVAL_S = 20;

export interface PhotoFix extends Position {
  timeMs: number;
  /** Above the take-off point. */
  heightM?: number;
  camera: string;
}

export interface PhotoTrack {
  gpx: string;
  /** Photos that are at most this far apart are joined. */
  intervalS: number;
  placed: number;
  /** With no position or no time. */
  unplaced: number;
  ofOtherCameras: number;
}

/** EXIF's tags, as they are written, and the start of the file as text, in which DJI gives the height. */
export function photoFix(tags: Record<string, unknown>, head: string): PhotoFix | undefined {
  const { latitude: lat, longitude: lon, OffsetTimeOriginal: zone, SubSecTimeOriginal } = tags;
  if (typeof lat !== 'number' || typeof lon !== 'number' || (lat === 0 && lon === 0))
    return undefined;
  const taken = String(tags.DateTimeOriginal).replace(/^(\d{4}):(\d\d):(\d\d) /, '$1-$2-$3T');
  // A time with no zone is taken to be in this computer's. Only the differences count for coverage.
  const timeMs =
    Date.parse(taken + (/^[+-]\d\d:\d\d$/.test(String(zone)) ? zone : '')) +
    Math.round(1000 * (Number(`0.${SubSecTimeOriginal}`) || 0));
  if (!Number.isFinite(lat + lon + timeMs) || tags.GPSStatus === 'V') return undefined;
  const height = /RelativeAltitude(?:="|>)([+-]?\d+(?:\.\d+)?)/.exec(head)?.[1];
  const camera = [tags.Model, tags.SerialNumber].join();
  return { lat, lon, timeMs, camera, heightM: height ? Number(height) : undefined };
}

/** A little over the usual wait, since a camera's clock counts whole seconds. A lost photo leaves a gap. */
function intervalOf(fixes: PhotoFix[]): number {
  const waits = fixes.slice(1).map(({ timeMs }, index) => timeMs - (fixes[index]?.timeMs ?? 0));
  const usualS = (waits.sort((a, b) => a - b)[(waits.length - 1) >> 1] ?? 0) / 1000;
  return Math.min(LONGEST_INTERVAL_S, Math.ceil(10 * Math.max(usualS + 1, 1.5 * usualS)) / 10);
}

/** `photos` has nothing for one with no fix. Two drones' photos would zigzag, so only one camera's count. */
export function photoTrack(photos: (PhotoFix | undefined)[]): PhotoTrack {
  const all = photos.filter((fix) => fix !== undefined);
  const cameras = [...groupBy(all, ({ camera }) => camera).values()];
  const [own = []] = cameras.sort((a, b) => b.length - a.length);
  const fixes = own
    .toSorted((a, b) => a.timeMs - b.timeMs)
    .filter(({ timeMs }, index, sorted) => timeMs !== sorted[index - 1]?.timeMs);
  const intervalS = intervalOf(fixes);

  const points = fixes.map(({ lat, lon, timeMs, heightM }, index) => {
    // A new segment keeps a pause unjoined, whatever interval its flight is given later.
    const isAfterPause = timeMs - (fixes[index - 1]?.timeMs ?? timeMs) > intervalS * 1000;
    const height = heightM === undefined ? '' : `<ele>${heightM}</ele>`;
    const time = `<time>${new Date(timeMs).toISOString()}</time>`;
    const point = `<trkpt lat="${lat.toFixed(8)}" lon="${lon.toFixed(8)}">${height}${time}</trkpt>`;
    return isAfterPause ? `</trkseg><trkseg>${point}` : point;
  });
  const gpx = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<gpx version="1.1" creator="Terrasift" xmlns="http://www.topografix.com/GPX/1/1">',
    '<trk><desc>Where photos were taken. Heights are above the take-off point.</desc><trkseg>',
    ...points,
    '</trkseg></trk></gpx>\n',
  ].join('\n');
  const counts = { unplaced: photos.length - all.length, ofOtherCameras: all.length - own.length };
  return { gpx, intervalS, placed: own.length, ...counts };
}
