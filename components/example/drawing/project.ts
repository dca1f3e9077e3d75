import { sensorColours } from '@/components/console/kit/map/palette';
import { exampleZones, FIELD_M, spotOf, trees } from '@/lib/example/ground';
import type { Flown, Survey } from '@/lib/example/survey';
import type { Position } from '@/lib/geo/position';
import { centreOf } from '@/lib/geo/shape';
import type { Translator } from '@/lib/i18n/catalogues';
import type { Ground, Lines, Point } from './plan';

export function pointOf(position: Position): Point {
  const [eastM, northM] = spotOf(position);
  return [Number(eastM.toFixed(2)), Number((FIELD_M.height - northM).toFixed(2))];
}

/** Lines of longitudes and latitudes, as one path. */
export function pathOf(lines: readonly (readonly (readonly number[])[])[]): string {
  const pair = ([lon = NaN, lat = NaN]: readonly number[]): string =>
    pointOf({ lat, lon }).join(' ');
  return lines.map((line) => `M${line.map(pair).join(' ')}`).join('');
}

export function groundOf(t: Translator): Ground {
  return {
    zones: exampleZones.map(({ key, geometry }) => ({
      name: t(`console.invented.${key}`),
      path: pathOf(geometry.coordinates),
      label: [pointOf(centreOf(geometry))[0], -3.5],
    })),
    exclusion: pathOf(trees.geometry.coordinates),
  };
}

export function linesOf({ key, settings, lines }: Flown): Lines {
  const { swathM, sensor } = settings;
  const colour = sensorColours[sensor];
  return { key, swathM, colour, joined: pathOf(lines.joined), passed: pathOf(lines.passed) };
}

export function gapsOf({ zones }: Survey): string {
  const gaps = zones.flatMap(({ sensors }) => sensors.flatMap((sensor) => sensor.gaps));
  return pathOf(gaps.flatMap(({ geometry }) => geometry.coordinates));
}
