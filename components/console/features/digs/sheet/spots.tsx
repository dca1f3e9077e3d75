import type { ReactElement } from 'react';
import type { Label } from '@/components/console/kit/map/point-labels';
import type { DigList, DigListEntry } from '@/lib/records/schemas/dig-list';
import type { MapFrame } from '@/lib/report/map/frame';
import { halo, inks } from '@/lib/report/map/marks';

/** A neighbour's name on paper. It is in no language, and cannot be taken for a target's id. */
export function hazardLabel(number: number): string {
  return `!${number}`;
}

/**
 * A cross in a circle is to be dug, and a triangle in a dashed circle is not. A star is live ordnance.
 * None needs colour. Each `d` starts from the middle, and the later kinds are drawn on top.
 */
const looks = {
  neighbour: { d: 'm0-4.5l4 7h-8z', colour: inks.hazard, dashes: '2 1.5' },
  target: { d: 'm-4 0h8m-4-4v8', colour: inks.ink, dashes: undefined },
  live: {
    d: 'm0-6.5l1.7 3.6 3.9-.4-2.2 3.3 2.2 3.3-3.9-.4-1.7 3.6-1.7-3.6-3.9.4 2.2-3.3-2.2-3.3 3.9.4z',
    colour: inks.hazard,
    dashes: undefined,
  },
};
export const spotKinds = ['neighbour', 'target', 'live'] as const;

export interface Spot {
  kind: keyof typeof looks;
  at: [x: number, y: number];
  radius: number;
  name: string;
}

type Point = DigListEntry | DigList['neighbours'][number];

function kindOf(point: Point): Spot['kind'] {
  if ('findings' in point) return point.findings.some(({ stands }) => stands) ? 'live' : 'target';
  return point.isLive ? 'live' : 'neighbour';
}

export function spotOf(point: Point, name: string, frame: MapFrame): Spot {
  const radius = point.searchRadiusM * frame.unitsPerM;
  return { kind: kindOf(point), at: frame.project(point), radius, name };
}

/** The list's targets, and then its neighbours. */
export function spotsOf({ entries, neighbours }: DigList, frame: MapFrame): Spot[] {
  return [
    ...entries.map((entry) => spotOf(entry, entry.targetId, frame)),
    ...neighbours.map((point, index) => spotOf(point, hazardLabel(index + 1), frame)),
  ];
}

function circlePath({ at, radius }: Omit<Spot, 'name'>): string {
  const r = Math.round(radius * 10) / 10;
  return `M${at.join(' ')}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

/** However many they are, those of one kind make two paths. */
export function Spots({ spots }: { spots: Omit<Spot, 'name'>[] }): ReactElement[] {
  return spotKinds.flatMap((kind) => {
    const alike = spots.filter((spot) => spot.kind === kind);
    const { d, colour, dashes } = looks[kind];
    if (alike.length === 0) return [];
    return (
      <g key={kind} stroke={colour} fill={colour}>
        <path
          d={alike.map(circlePath).join('')}
          fill="none"
          strokeWidth={kind === 'live' ? 2 : 0.75}
          strokeDasharray={dashes}
        />
        <path d={alike.map(({ at }) => `M${at.join(' ')}${d}`).join('')} />
      </g>
    );
  });
}

interface NamesProps {
  /** In the order in which they may choose room. */
  spots: Spot[];
  labelAt: (at: number[], text: string) => Label | undefined;
}

export function SpotNames({ spots, labelAt }: NamesProps): ReactElement[] {
  return spots.flatMap(({ kind, at, name }) => {
    const label = labelAt(at, name);
    if (!label) return [];
    const [x, y] = [(at[0] + label.x).toFixed(1), (at[1] + label.y).toFixed(1)];
    const font = { fontSize: label.fontSize, fontWeight: 600, fill: looks[kind].colour };
    return (
      <text key={name} {...{ x, y }} {...font} {...halo}>
        {name}
      </text>
    );
  });
}
