import { metresPerDegree } from '@/lib/geo/offset';
import type { Box } from '@/lib/geo/position';
import { clipped, extentOf, thinned, type Extent, type Line, type Point } from './line';
import { planeOver } from './plane';

/** Brings lines and outlines down to what a map of one box can show. */
export interface View {
  /** Anything smaller than this is less than a pixel or so. */
  detailM: number;
  lines: (lines: Line[], marginM: number) => Line[];
  /** The outer ring is always kept. A hole too small to see is left out, so a gap never looks smaller. */
  rings: (rings: number[][][]) => Line[];
}

export function sizeOfM({ south, west, north, east }: Box): number {
  const scale = metresPerDegree((south + north) / 2);
  return Math.max((east - west) * scale.east, (north - south) * scale.north);
}

/** Presses the parts of a ring that are out of sight onto the edge of an extent, where they thin away. */
function pressedInto(ring: Line, { minX, minY, maxX, maxY }: Extent): Line {
  const pressed: Line = [];
  ring.forEach((to, index) => {
    const from = ring[index - 1] ?? to;
    const crossings = [
      (minX - from[0]) / (to[0] - from[0]),
      (maxX - from[0]) / (to[0] - from[0]),
      (minY - from[1]) / (to[1] - from[1]),
      (maxY - from[1]) / (to[1] - from[1]),
    ].filter((share) => share > 0 && share < 1);
    for (const share of [...crossings.sort((a, b) => a - b), 1]) {
      pressed.push([
        Math.min(maxX, Math.max(minX, from[0] + share * (to[0] - from[0]))),
        Math.min(maxY, Math.max(minY, from[1] + share * (to[1] - from[1]))),
      ]);
    }
  });
  return pressed;
}

export function viewOf(box: Box, detailM: number): View {
  const plane = planeOver(box);
  const [maxX, maxY] = plane.toMetres([box.east, box.north]);
  const around = (marginM: number): Extent => {
    const [x, y] = [maxX + marginM, maxY + marginM];
    return { minX: -x, minY: -y, maxX: x, maxY: y };
  };
  // A degree is about 10⁵ m, and rounding may take a fraction of the detail.
  const factor = 10 ** Math.max(0, Math.ceil(5.5 - Math.log10(detailM)));
  const rounded = (line: Line): Line =>
    thinned(line, detailM * 0.75).map((point): Point => {
      const [lon, lat] = plane.toDegrees(point);
      return [Math.round(lon * factor) / factor, Math.round(lat * factor) / factor];
    });
  const isVisible = (line: Line, marginM: number): boolean => {
    const extent = extentOf([line]);
    return Math.max(extent.maxX - extent.minX, extent.maxY - extent.minY) + marginM > 2 * detailM;
  };

  return {
    detailM,
    lines(lines, marginM) {
      const shown: Line[] = [];
      for (const line of lines) {
        for (const part of clipped(line.map(plane.toMetres), around(marginM)))
          if (isVisible(part, marginM)) shown.push(rounded(part));
      }
      return shown;
    },
    rings(rings) {
      const shown: Line[] = [];
      for (const ring of rings) {
        const pressed = pressedInto(ring.map(plane.toMetres), around(10 * detailM));
        if (shown.length === 0 || isVisible(pressed, 0)) shown.push(rounded(pressed));
      }
      return shown.filter((ring, index) => index === 0 || ring.length >= 4);
    },
  };
}
