import type { ReactElement } from 'react';
import { labelPlacer } from '@/components/console/kit/map/point-labels';
import { groundOf, type Ground, type Surroundings } from '@/lib/formats/dig/surroundings';
import { eastNorthM, widened } from '@/lib/geo/offset';
import { boxAround } from '@/lib/geo/position';
import { partsOf } from '@/lib/geo/shape';
import { groupBy } from '@/lib/group-by';
import type { Translator } from '@/lib/i18n/catalogues';
import { frameAround, type MapFrame } from '@/lib/report/map/frame';
import { areaLooks, halo, inks, pathOf } from '@/lib/report/map/marks';
import { MapSheet } from '@/lib/report/map/sheet';
import type { PaperSheet } from '@/lib/survey/features/digs/sheets/export';
import { spotKinds, SpotNames, spotOf, Spots, spotsOf, type Spot } from './spots';

type View = [left: number, top: number, right: number, bottom: number];

/** Half the width of the largest sign. */
const SIGN = 7;

/** Whether any of its sign or its circle may show. */
function reaches([left, top, right, bottom]: View, { at: [x, y], radius }: Spot): boolean {
  const reach = Math.max(radius, SIGN) + 1;
  return x + reach >= left && x - reach <= right && y + reach >= top && y - reach <= bottom;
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
  const view: View = [0, 0, WIDTH, HEIGHT];
  const spots = spotsOf(list, frame).filter((spot) => reaches(view, spot));
  const labelAt = labelPlacer(
    spots.map(({ at }) => at),
    view,
  );

  return (
    <figure className="break-inside-avoid">
      <MapSheet frame={frame} label={t('digSheets.sheet.map', { id: list.id })} t={t}>
        <GroundShapes ground={groundOf(list)} frame={frame} />
        <Spots spots={spots} />
        <SpotNames spots={spots} labelAt={labelAt} />
      </MapSheet>
      <figcaption className="mt-1.5 flex flex-wrap gap-x-4 gap-y-1 [&_svg]:size-4 [&>span]:flex [&>span]:items-center [&>span]:gap-1">
        {(['target', 'neighbour', 'live'] as const).map((kind) => (
          <span key={kind}>
            <svg aria-hidden viewBox="-8 -8 16 16">
              <Spots spots={[{ kind, at: [0, 0], radius: 7 }]} />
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
const CLOSE_UP_M = 15;
const UNITS_PER_M = 5;
const HALF = CLOSE_UP_M * UNITS_PER_M;
const RINGS_M = [5, 10];
const LABELLED = 12;
const GROUND_ID = 'close-up-ground';
const PATCH = 10 * UNITS_PER_M;

/** Spots of one kind that lie close together. */
interface Patch {
  id: string;
  spots: Spot[];
}

export interface Plane {
  frame: MapFrame;
  patches: Patch[];
}

function viewOf([x, y]: Spot['at']): View {
  return [x - HALF, y - HALF, x + HALF, y + HALF];
}

function patchesIn(view: View, patches: Patch[]): Patch[] {
  return patches.filter(({ spots }) => spots.some((spot) => reaches(view, spot)));
}

/**
 * One plane for all the close-ups. Each is a window on it that names the patches in its view, so a
 * gap or a hazard is drawn only once, however many close-ups show it.
 */
export function closeUpPlane({ list, targets }: PaperSheet): Plane {
  const [origin = { lat: 0, lon: 0 }] = targets.map(({ entry }) => entry);
  const units = (metres: number): number => Math.round(metres * UNITS_PER_M * 10) / 10;
  const frame: MapFrame = {
    ...frameAround([origin]),
    unitsPerM: UNITS_PER_M,
    project(position) {
      const { eastM, northM } = eastNorthM(origin, position);
      return [units(eastM), units(-northM)];
    },
  };
  const views = targets.map(({ entry }) => viewOf(frame.project(entry)));
  const seen = spotsOf(list, frame)
    .filter((spot) => views.some((view) => reaches(view, spot)))
    .sort((a, b) => spotKinds.indexOf(a.kind) - spotKinds.indexOf(b.kind));
  const groups = groupBy(seen, ({ kind, at }) =>
    [kind, ...at.map((value) => Math.floor(value / PATCH))].join('_'),
  );
  return { frame, patches: Array.from(groups, ([id, spots]) => ({ id, spots })) };
}

export function CloseUpGround({ sheet, plane }: { sheet: PaperSheet; plane: Plane }): ReactElement {
  return (
    <svg aria-hidden width={0} height={0} display="block">
      <defs>
        <g id={GROUND_ID}>
          <GroundShapes ground={groundOf(sheet.list)} frame={plane.frame} />
        </g>
        {plane.patches.map(({ id, spots }) => (
          <g key={id} id={id}>
            <Spots spots={spots} />
          </g>
        ))}
      </defs>
    </svg>
  );
}

interface CloseUpProps {
  around: Surroundings;
  plane: Plane;
  t: Translator;
}

export function CloseUp({ around: { entry, ground }, plane, t }: CloseUpProps): ReactElement {
  const own = spotOf(entry, entry.targetId, plane.frame);
  const [x, y] = own.at;
  const view = viewOf(own.at);
  const patches = patchesIn(view, plane.patches);
  const spots = patches.flatMap((patch) => patch.spots);
  const labelAt = labelPlacer(
    spots.map(({ at }) => at),
    view,
  );
  const range = ({ at }: Spot): number => (at[0] - x) ** 2 + (at[1] - y) ** 2;
  const nearest = spots
    .filter(({ name }) => name !== own.name)
    .sort((a, b) => range(a) - range(b))
    .slice(0, LABELLED);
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
      {patches.map(({ id }) => (
        <use key={id} href={`#${id}`} />
      ))}
      <SpotNames spots={nearest} labelAt={labelAt} />
      <g strokeWidth={2}>
        <Spots spots={[own]} />
      </g>
    </svg>
  );
}
