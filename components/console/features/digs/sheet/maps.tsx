import type { ReactElement } from 'react';
import { labelPlacer, type Label } from '@/components/console/kit/map/point-labels';
import { groundOf, type Ground, type Surroundings } from '@/lib/formats/dig/surroundings';
import { eastNorthM, widened } from '@/lib/geo/offset';
import { boxAround, type Position } from '@/lib/geo/position';
import { partsOf } from '@/lib/geo/shape';
import type { Translator } from '@/lib/i18n/catalogues';
import type { DigList, DigListEntry, Neighbour } from '@/lib/records/schemas/dig-list';
import { frameAround, type MapFrame } from '@/lib/report/map/frame';
import { areaLooks, halo, inks, pathOf } from '@/lib/report/map/marks';
import { MapSheet } from '@/lib/report/map/sheet';
import type { PaperSheet } from '@/lib/survey/features/digs/sheets/export';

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

function kindOf(spot: DigListEntry | DigList['neighbours'][number]): keyof typeof looks {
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
function Spot({ kind, at = [0, 0], radius, label }: SpotProps): ReactElement {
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

function placed(point: Neighbour, frame: MapFrame): Pick<SpotProps, 'at' | 'radius'> {
  return { at: frame.project(point), radius: point.searchRadiusM * frame.unitsPerM };
}

const groundLooks = { gap: areaLooks.gap, exclusion: areaLooks.notSurveyed };

function GroundShapes({ ground, frame }: { ground: Ground[]; frame: MapFrame }): ReactElement[] {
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

const [WIDTH, HEIGHT] = [700, 620];
/** Shown round the targets even where no neighbour lies. */
const MARGIN_M = 20;

export function SheetMap({
  sheet: { list, targets },
  t,
}: {
  sheet: PaperSheet;
  t: Translator;
}): ReactElement {
  const box = widened(boxAround(targets.map(({ entry }) => entry)), MARGIN_M);
  const corners = [
    { lat: box.south, lon: box.west },
    { lat: box.north, lon: box.east },
  ];
  const hazards = targets.flatMap(({ named, further }) => [...named, ...further]);
  const frame = frameAround([...corners, ...hazards], WIDTH, HEIGHT);
  const isInView = (position: Position): boolean => {
    const [x, y] = frame.project(position);
    return x >= 0 && x <= WIDTH && y >= 0 && y <= HEIGHT;
  };
  const spots = [
    ...list.entries.map((entry) => ({
      kind: kindOf(entry),
      point: entry,
      label: entry.targetId,
    })),
    ...list.neighbours.map((point, index) => ({
      kind: kindOf(point),
      point,
      label: hazardLabel(index + 1),
    })),
  ].filter(({ point }) => isInView(point));
  const labelAt = labelPlacer(
    spots.map(({ point }) => frame.project(point)),
    [0, 0, WIDTH, HEIGHT],
  );

  return (
    <figure className="break-inside-avoid">
      <MapSheet frame={frame} label={t('digSheets.sheet.map', { id: list.id })} t={t}>
        <GroundShapes ground={groundOf(list)} frame={frame} />
        {/* The targets have first choice of room for labels, and are drawn on top. */}
        {spots
          .map(({ kind, point, label }) => (
            <Spot
              key={label}
              kind={kind}
              label={labelAt(frame.project(point), label)}
              {...placed(point, frame)}
            />
          ))
          .reverse()}
      </MapSheet>
      <figcaption className="mt-1.5 flex flex-wrap gap-x-4 gap-y-1 [&_svg]:size-4 [&>span]:flex [&>span]:items-center [&>span]:gap-1">
        {(['target', 'neighbour', 'live'] as const).map((kind) => (
          <span key={kind}>
            <svg aria-hidden viewBox="-8 -8 16 16">
              <Spot kind={kind} radius={7} />
            </svg>
            {t(`digSheets.sheet.key.${kind}`)}
          </span>
        ))}
        {(['gap', 'exclusion'] as const).map((kind) => (
          <span key={kind}>
            <svg aria-hidden viewBox="0 0 16 16">
              <path d="M1 2h14v12H1z" {...groundLooks[kind]} />
            </svg>
            {t(`digSheets.clear.${kind}`)}
          </span>
        ))}
        <span>WGS 84</span>
      </figcaption>
    </figure>
  );
}

/** From the target to the edge of its close-up. */
export const CLOSE_UP_M = 15;
const UNITS_PER_M = 5;
const HALF = CLOSE_UP_M * UNITS_PER_M;
const RINGS_M = [5, 10];
const LABELLED = 6;
const GROUND_ID = 'close-up-ground';

/** One plane for all the close-ups. Each is a window on it, so the gaps are drawn only once. */
export function closeUpPlane({ targets }: PaperSheet): MapFrame {
  const [origin = { lat: 0, lon: 0 }] = targets.map(({ entry }) => entry);
  const units = (metres: number): number => Math.round(metres * UNITS_PER_M * 10) / 10;
  return {
    ...frameAround([origin]),
    unitsPerM: UNITS_PER_M,
    project(position) {
      const { eastM, northM } = eastNorthM(origin, position);
      return [units(eastM), units(-northM)];
    },
  };
}

export function CloseUpGround({
  sheet,
  plane,
}: {
  sheet: PaperSheet;
  plane: MapFrame;
}): ReactElement {
  return (
    <svg aria-hidden width={0} height={0} display="block">
      <defs>
        <g id={GROUND_ID}>
          <GroundShapes ground={groundOf(sheet.list)} frame={plane} />
        </g>
      </defs>
    </svg>
  );
}

interface CloseUpProps {
  around: Surroundings;
  /** The list's other targets nearby, nearest first. */
  others: DigListEntry[];
  plane: MapFrame;
  t: Translator;
}

export function CloseUp({ around, others, plane, t }: CloseUpProps): ReactElement {
  const { entry, named, further, ground } = around;
  const [x, y] = plane.project(entry);
  const hazards = [...named, ...further].filter(
    ({ rangeM, searchRadiusM }) => rangeM - searchRadiusM < CLOSE_UP_M * Math.SQRT2,
  );
  const labelAt = labelPlacer([entry, ...others, ...hazards].map(plane.project), [
    x - HALF,
    y - HALF,
    x + HALF,
    y + HALF,
  ]);
  return (
    <svg
      role="img"
      aria-label={t('digSheets.sheet.closeUp', { id: entry.targetId })}
      viewBox={`${x - HALF} ${y - HALF} ${2 * HALF} ${2 * HALF}`}
      className="size-[37mm] shrink-0 border border-edge"
    >
      {ground.length > 0 && <use href={`#${GROUND_ID}`} />}
      <g transform={`translate(${x} ${y})`} fontSize={7} fill={inks.muted} textAnchor="middle">
        {RINGS_M.map((metres) => (
          <g key={metres}>
            <circle r={metres * UNITS_PER_M} fill="none" stroke={inks.edge} strokeWidth={0.3} />
            <text y={metres * UNITS_PER_M + 2} {...halo}>
              {t('targets.metres', { value: metres })}
            </text>
          </g>
        ))}
        <text y={9 - HALF} {...halo}>
          {t('console.radar.north')}
        </text>
      </g>
      {others.map((other, index) => (
        <Spot
          key={other.targetId}
          kind={kindOf(other)}
          label={index < LABELLED ? labelAt(plane.project(other), other.targetId) : undefined}
          {...placed(other, plane)}
        />
      ))}
      {hazards.map((hazard, index) => (
        <Spot
          key={hazard.number}
          kind={kindOf(hazard)}
          label={
            index < LABELLED
              ? labelAt(plane.project(hazard), hazardLabel(hazard.number))
              : undefined
          }
          {...placed(hazard, plane)}
        />
      ))}
      <g strokeWidth={2}>
        <Spot kind={kindOf(entry)} {...placed(entry, plane)} />
      </g>
    </svg>
  );
}
