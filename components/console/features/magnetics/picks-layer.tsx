import { circleMarker, layerGroup, type CircleMarker } from 'leaflet';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useMemo, useRef, type ReactElement } from 'react';
import { Pane, Polygon, Tooltip, useMap } from 'react-leaflet';
import { colours, sensorColours } from '@/components/console/kit/map/palette';
import { hatching } from '@/components/console/kit/map/uncovered';
import { toBounds, toLatLng, toLatLngs } from '@/components/console/kit/map/view';
import { useFlights } from '@/components/console/workspace/context';
import { Ring, showPosition } from '@/components/console/workspace/map-marks';
import { partsOf } from '@/lib/geo/shape';
import type { MagneticPick } from '@/lib/records/schemas/magnetic-run';
import { useOpenRun } from './provider';

/** White, since a coloured or grey mark is a target. */
const looks = {
  taken: { radius: 5, weight: 2, opacity: 1, fillOpacity: 1, dashArray: '' },
  dropped: { radius: 6, weight: 1.5, opacity: 1, fillOpacity: 0.9, dashArray: '2 4' },
  under: { radius: 2.5, weight: 1, opacity: 0.4, fillOpacity: 0.9, dashArray: '' },
};

/** Drawn outside React, which is slow with thousands. */
function PickMarks({ picks }: { picks: MagneticPick[] }): null {
  const t = useTranslations('magnetic.picks');
  const { fateOf, choose } = useOpenRun();
  const map = useMap();
  const marks = useRef(new Map<MagneticPick, CircleMarker>());
  const select = useEffectEvent((pick: MagneticPick) => choose(pick));

  useEffect(() => {
    const markOf = (pick: MagneticPick): CircleMarker =>
      circleMarker(toLatLng(pick), { radius: 0, color: colours.ground, fillColor: '#ffffff' })
        .bindTooltip(() => t('tooltip', { number: pick.number, nT: pick.amplitudeNt }))
        .on('click', () => select(pick));
    marks.current = new Map(picks.toReversed().map((pick) => [pick, markOf(pick)]));
    const group = layerGroup([...marks.current.values()]).addTo(map);
    // No proposal may hide a target.
    for (const mark of marks.current.values()) mark.bringToBack();
    return () => void group.remove();
  }, [map, picks, t]);

  useEffect(() => {
    for (const [pick, mark] of marks.current) mark.setStyle(looks[fateOf(pick)]);
  }, [map, picks, t, fateOf]);
  return null;
}

/** The open run's picks, and the ground that it could not search. */
export function PicksLayer(): ReactElement | null {
  const t = useTranslations('magnetic.key');
  const { run, preview, chosen } = useOpenRun();
  const map = useMap();
  const bounds = useFlights().data?.items.find(({ id }) => id === run?.flightId)?.track?.bounds;
  const shownId = bounds && run?.id;
  const showFlight = useEffectEvent(() => {
    if (bounds)
      map.invalidateSize().fitBounds(toBounds(bounds), { padding: [24, 24], animate: false });
  });
  useEffect(() => showFlight(), [shownId]);
  const showChosen = useEffectEvent(() => chosen && showPosition(map, chosen));
  useEffect(() => showChosen(), [chosen?.number]);

  const shape = preview?.unsearched;
  const unsearched = useMemo(
    () => shape && partsOf(shape).map((rings) => toLatLngs(rings)),
    [shape],
  );
  if (!preview) return null;
  return (
    <>
      {unsearched && (
        <Polygon
          positions={unsearched}
          smoothFactor={0.3}
          eventHandlers={{ add: ({ target }) => target.bringToBack() }}
          pathOptions={{
            color: colours.ink,
            weight: 1.25,
            fillColor: hatching(sensorColours.magnetometer),
            fillOpacity: 0.6,
          }}
        >
          <Tooltip sticky>{t('unsearched')}</Tooltip>
        </Polygon>
      )}
      <PickMarks picks={preview.picks} />
      <Pane name="pick" className="pointer-events-none z-450! drop-shadow-[0_0_1.5px_#000]">
        {chosen && <Ring position={chosen} />}
      </Pane>
    </>
  );
}
