import type { ReactElement } from 'react';
import { labelPlacer } from '@/components/console/kit/map/point-labels';
import { groundOf } from '@/lib/formats/dig/surroundings';
import { widened } from '@/lib/geo/offset';
import { boxAround, type Position } from '@/lib/geo/position';
import type { Translator } from '@/lib/i18n/catalogues';
import { frameAround } from '@/lib/report/map/frame';
import { MapSheet } from '@/lib/report/map/sheet';
import type { PaperSheet } from '@/lib/survey/features/digs/sheets/export';
import { groundLooks, GroundShapes, hazardLabel, kindOf, placed, Spot } from './marks';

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
