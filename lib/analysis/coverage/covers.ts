import { eastNorthM, metresPerDegree } from '@/lib/geo/offset';
import { boxesMeet, type Box, type Position } from '@/lib/geo/position';
import { boundsOf, type Shape } from '@/lib/geo/shape';
import type { TrackLines } from './join';
import { indexLegs, reaching } from './legs';
import { clipped, extentOf, squaredDistanceToLeg, widened, type Line, type Point } from './line';
import { patchesOf, planeOver } from './plane';

const STRETCH_LEGS = 1000;
/** Two readings of one path lie this near, each being thinned and perhaps rounded. */
const SAME_PATH_M = 0.15;

/** Returns a quick test of whether a position lies within half a swath of the joined lines. */
export function coveredBy(joined: Line[], swathM: number): (position: Position) => boolean {
  const legsIn = indexLegs(joined);
  const radiusM = swathM / 2;
  return ({ lat, lon }) => {
    const { east, north } = metresPerDegree(lat);
    const offset = (point: Point): Point => [(point[0] - lon) * east, (point[1] - lat) * north];
    return legsIn(
      lon - radiusM / east,
      lat - radiusM / north,
      lon + radiusM / east,
      lat + radiusM / north,
      (leg) => squaredDistanceToLeg([0, 0], offset(leg[0]), offset(leg[1])) <= radiusM ** 2,
    );
  };
}

/** Whether the lines go anywhere that the earlier ones did not. */
export function leavesPath(lines: Line[], earlier: Line[], swathM: number): boolean {
  const isOnPath = coveredBy(earlier, 2 * SAME_PATH_M);
  const stepM = Math.min(1, swathM / 2);
  for (const line of lines) {
    for (const [index, [lon, lat]] of line.entries()) {
      const [toLon, toLat] = line[index + 1] ?? [lon, lat];
      const { eastM, northM } = eastNorthM({ lat, lon }, { lat: toLat, lon: toLon });
      const steps = Math.max(1, Math.ceil(Math.hypot(eastM, northM) / stepM));
      for (let step = 0; step < steps; step++) {
        const share = step / steps;
        if (!isOnPath({ lat: lat + share * (toLat - lat), lon: lon + share * (toLon - lon) }))
          return true;
      }
    }
  }
  return false;
}

/** Returns a quick way to leave out the stretches of a long track that are far from a box. */
export function stretchesNear(track: TrackLines): (box: Box) => TrackLines {
  const [joined, passed] = [track.joined, track.passed].map((lines) => {
    const stretches = lines.flatMap((line) =>
      Array.from({ length: Math.ceil((line.length - 1) / STRETCH_LEGS) }, (_, index) => {
        const stretch = line.slice(index * STRETCH_LEGS, (index + 1) * STRETCH_LEGS + 1);
        const { minX: west, minY: south, maxX: east, maxY: north } = extentOf([stretch]);
        return { stretch, south, west, north, east };
      }),
    );
    return (box: Box) => stretches.filter((one) => boxesMeet(one, box)).map((one) => one.stretch);
  });
  return (box) => ({ joined: joined?.(box) ?? [], passed: passed?.(box) ?? [] });
}

/** Whether a track covers any of a shape, or passes over it without covering. */
export function touches(lines: TrackLines, swathM: number, shape: Shape): boolean {
  const plane = planeOver(boundsOf(shape));
  const ground = patchesOf(shape, plane);
  const around = widened(extentOf(ground.flat()), swathM);
  for (const kind of ['joined', 'passed'] as const) {
    const reaches = reaching(ground, kind === 'joined' ? swathM / 2 : 0);
    for (const line of lines[kind]) {
      for (const part of clipped(line.map(plane.toMetres), around)) {
        if (part.some((to, index) => reaches(part[index - 1] ?? to, to))) return true;
      }
    }
  }
  return false;
}
