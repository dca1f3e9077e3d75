import type { ReactElement } from 'react';
import { labelPlacer } from '@/components/console/kit/map/point-labels';
import { groundOf, type Surroundings } from '@/lib/formats/dig/surroundings';
import { eastNorthM } from '@/lib/geo/offset';
import type { Translator } from '@/lib/i18n/catalogues';
import type { DigListEntry } from '@/lib/records/schemas/dig-list';
import { frameAround, type MapFrame } from '@/lib/report/map/frame';
import { halo, inks } from '@/lib/report/map/marks';
import type { PaperSheet } from '@/lib/survey/features/digs/sheets/export';
import { GroundShapes, hazardLabel, kindOf, placed, Spot } from './marks';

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
