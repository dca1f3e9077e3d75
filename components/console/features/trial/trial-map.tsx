'use client';

import { svg } from 'leaflet';
import { useTranslations } from 'next-intl';
import { Fragment, useEffect, useState, type ReactElement } from 'react';
import { Circle, CircleMarker, Tooltip, useMap } from 'react-leaflet';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { ConsoleMap } from '@/components/console/kit/map/console-map';
import { seedMarks } from '@/components/console/kit/map/palette';
import { Uncovered } from '@/components/console/kit/map/uncovered';
import { toLatLng, useMapValue } from '@/components/console/kit/map/view';
import { ZoneLayer } from '@/components/console/kit/map/zone-layer';
import { widened } from '@/lib/geo/offset';
import { boxAround, type Position } from '@/lib/geo/position';
import type { Trial } from '@/lib/records/schemas/trial';
import { labelSide, type Pixel, type Side } from './label-side';

const { radius } = seedMarks.missed;
const offsets: Record<Side, [number, number]> = {
  right: [radius, 0],
  left: [-radius, 0],
  top: [0, -radius],
  bottom: [0, radius],
};

interface MissLabelProps {
  miss: Position & { ref: string };
  cause: string;
  seeds: Position[];
}

/** A miss's lasting label, on whichever side is free at this zoom. It goes inside the miss's mark. */
function MissLabel({ miss, cause, seeds }: MissLabelProps): ReactElement {
  const map = useMap();
  const pixelOf = (place: Position): Pixel => map.latLngToContainerPoint(toLatLng(place));
  // Its size is estimated from its letters, as the side is needed before it is drawn.
  const size = { x: 16 + 7 * Math.max(miss.ref.length, cause.length), y: 42 };
  const side = useMapValue('moveend', () =>
    labelSide(pixelOf(miss), seeds.map(pixelOf), size, map.getSize()),
  );
  return (
    <Tooltip
      key={side}
      permanent
      pane="shadowPane"
      direction={side}
      offset={offsets[side]}
      opacity={1}
    >
      <b className="block">{miss.ref}</b> {cause}
    </Tooltip>
  );
}

/** With more misses than this, their causes show only under the pointer. */
const MAX_LABELLED = 8;
const CLOSE_ZOOM = 21;

function CloseUp({ lat, lon }: Position): null {
  const map = useMap();
  useEffect(() => void map.setView([lat, lon], CLOSE_ZOOM, { animate: false }), [map, lat, lon]);
  return null;
}

interface TrialMapProps {
  mission: { id: string; example: boolean };
  trial: Trial;
  /** The ref of the miss to show closely. */
  chosen?: string;
}

export function TrialMap({ mission, trial, chosen }: TrialMapProps): ReactElement {
  const t = useTranslations('trial');
  const seeds = [...trial.detected, ...trial.missed];
  const fit = widened(boxAround(seeds), 10);
  const params = { id: mission.id };
  const zones = useApiQuery('GET /missions/{id}/zones', { params }).data?.items ?? [];
  const { data: uncovered } = useApiQuery('GET /missions/{id}/coverage/map', {
    params,
    query: { ...widened(fit, 200), tracks: 'false' },
  });
  // Marks lie above the misses’ labels, which then hide no seed even where every side is crowded.
  const [marks] = useState(() => svg({ pane: 'markerPane' }));
  const close = trial.missed.find(({ ref }) => ref === chosen);

  return (
    <ConsoleMap fit={fit} refit={close === undefined} gridOnly={mission.example}>
      <ZoneLayer zones={zones} />
      {uncovered && <Uncovered view={uncovered} pixelsPerM={Infinity} />}
      {seeds.map((seed) => {
        const isMiss = 'cause' in seed;
        const result = isMiss ? 'missed' : seed.dismissed ? 'dismissed' : 'detected';
        const { radius, ...look } = seedMarks[result];
        const permanent = isMiss && (trial.missed.length <= MAX_LABELLED || seed === close);
        return (
          <Fragment key={`${seed.ref} ${permanent}`}>
            <Circle
              center={toLatLng(seed)}
              radius={trial.haloM}
              interactive={false}
              pathOptions={{ color: look.color, weight: 1, fill: false }}
            />
            <CircleMarker
              center={toLatLng(seed)}
              radius={radius}
              renderer={marks}
              pathOptions={{ ...look, fillOpacity: 1 }}
            >
              {permanent ? (
                <MissLabel miss={seed} cause={t(`causes.${seed.cause}`)} seeds={seeds} />
              ) : (
                <Tooltip direction="auto" offset={[radius, 0]} opacity={1}>
                  <b className="block">{seed.ref}</b>{' '}
                  {isMiss ? t(`causes.${seed.cause}`) : t(`results.${result}`)}
                </Tooltip>
              )}
            </CircleMarker>
          </Fragment>
        );
      })}
      {close && <CloseUp lat={close.lat} lon={close.lon} />}
    </ConsoleMap>
  );
}
