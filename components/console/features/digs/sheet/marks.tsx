import type { ReactElement } from 'react';
import type { Label } from '@/components/console/kit/map/point-labels';
import type { Ground } from '@/lib/formats/dig/surroundings';
import { partsOf } from '@/lib/geo/shape';
import type { DigList, DigListEntry, Neighbour } from '@/lib/records/schemas/dig-list';
import type { MapFrame } from '@/lib/report/map/frame';
import { areaLooks, halo, inks, pathOf } from '@/lib/report/map/marks';

/** A neighbour's name on paper. It is in no language, and cannot be taken for a target's id. */
export function hazardLabel(number: number): string {
  return `!${number}`;
}

const looks = {
  target: { d: 'M-4 0H4M0-4V4', colour: inks.ink, dashes: undefined },
  neighbour: { d: 'M0-4.5l4 7h-8z', colour: inks.hazard, dashes: '2 1.5' },
  live: {
    d: 'M0-6.5l1.7 3.6 3.9-.4L3.4 0l2.2 3.3-3.9-.4L0 6.5l-1.7-3.6-3.9.4L-3.4 0l-2.2-3.3 3.9.4z',
    colour: inks.hazard,
    dashes: undefined,
  },
};

export function kindOf(spot: DigListEntry | DigList['neighbours'][number]): keyof typeof looks {
  if ('findings' in spot) return spot.findings.some(({ stands }) => stands) ? 'live' : 'target';
  return spot.isLive ? 'live' : 'neighbour';
}

interface SpotProps {
  kind: keyof typeof looks;
  at?: number[];
  radius: number;
  label?: Label;
}

/** A cross in a circle is to be dug, and a triangle in a dashed circle is not. A star is live ordnance. None needs colour. */
export function Spot({ kind, at = [0, 0], radius, label }: SpotProps): ReactElement {
  const { d, colour, dashes } = looks[kind];
  return (
    <g transform={`translate(${at.join(' ')})`} stroke={colour} fill={colour}>
      <circle
        r={radius.toFixed(1)}
        fill="none"
        strokeWidth={kind === 'live' ? 2 : 0.75}
        strokeDasharray={dashes}
      />
      <path d={d} />
      {label && (
        <text x={label.x} y={label.y} fontSize={label.fontSize} fontWeight={600} {...halo}>
          {label.text}
        </text>
      )}
    </g>
  );
}

export function placed(point: Neighbour, frame: MapFrame): Pick<SpotProps, 'at' | 'radius'> {
  return { at: frame.project(point), radius: point.searchRadiusM * frame.unitsPerM };
}

export const groundLooks = { gap: areaLooks.gap, exclusion: areaLooks.notSurveyed };

export function GroundShapes({
  ground,
  frame,
}: {
  ground: Ground[];
  frame: MapFrame;
}): ReactElement[] {
  return ground.map(({ kind, number, geometry }) => (
    <path
      key={kind + number}
      d={pathOf(partsOf(geometry).flat(), frame)}
      fillRule="evenodd"
      opacity={0.55}
      {...groundLooks[kind]}
    />
  ));
}
