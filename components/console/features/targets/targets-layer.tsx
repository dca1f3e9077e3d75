import { canvas, circleMarker, latLng, layerGroup } from 'leaflet';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { Circle, Pane, useMap } from 'react-leaflet';
import { MarksLayer } from '@/components/console/kit/map/marks-layer';
import { colours, urgencyOf } from '@/components/console/kit/map/palette';
import { toLatLng } from '@/components/console/kit/map/view';
import {
  useWorkspace,
  type ShownTarget,
  type TickedTarget,
} from '@/components/console/workspace/context';
import { Ring, showPosition, useTargetsInView } from '@/components/console/workspace/map-marks';
import type { TargetMap } from '@/lib/records/schemas/target';
import { useTargets } from './provider';

/** A glow under open targets. Their discs add up, so it is strongest where they are dense and urgent. */
export function RiskLayer({ view: { points, cells } }: { view: TargetMap }): null {
  const map = useMap();
  useEffect(() => {
    // The pane is blurred in console-map.css.
    if (!map.getPane('risk')) map.createPane('risk');
    const renderer = canvas({ pane: 'risk' });
    const strongest = Math.max(1, ...cells.map(({ priority }) => priority));
    const discs = [
      ...points.map((at) => ({ at, radius: 26, fillOpacity: 0.22 * urgencyOf(at.priority) })),
      ...cells.map((at) => ({ at, radius: 44, fillOpacity: (0.7 * at.priority) / strongest })),
    ];
    const look = { renderer, stroke: false, interactive: false, fillColor: colours.hazard };
    const group = layerGroup(
      discs.map(({ at, ...disc }) => circleMarker(toLatLng(at), { ...look, ...disc })),
    ).addTo(map);
    return () => {
      group.remove();
      renderer.remove();
    };
  }, [map, points, cells]);
  return null;
}

const searchCircle = { color: colours.ink, weight: 1.5, dashArray: '5 4', fill: false };
const errorCircle = { color: colours.accent, weight: 1, fillOpacity: 0.12 };

/** The chosen target's search circle, and each of its detections' error circles. */
export function TargetCircles({ target }: { target: ShownTarget }): ReactElement {
  return (
    <>
      <Circle
        center={toLatLng(target)}
        radius={target.searchRadiusM}
        interactive={false}
        pathOptions={searchCircle}
      />
      {target.detections.map((detection) => (
        <Circle
          key={detection.id}
          center={toLatLng(detection)}
          radius={detection.accuracyM}
          interactive={false}
          pathOptions={errorCircle}
        />
      ))}
    </>
  );
}

/** In review mode the map is this many search radii across, which shows a target among its neighbours. */
const REVIEW_VIEW = 14;

/** The targets wherever the map is, and how many of the mission's that is. */
export function TargetsLayer(): ReactElement {
  const t = useTranslations('mission.map');
  const { mission, address, choose, sketch, mode, picking, ticked, toggle } = useWorkspace();
  const target = useTargets().chosen.data;
  const { data, error, isFiltered } = useTargetsInView();
  const map = useMap();

  const reveal = useEffectEvent(() => {
    if (!target) return;
    if (mode !== 'review') return showPosition(map, target, data);
    const surroundings = latLng(toLatLng(target)).toBounds(REVIEW_VIEW * target.searchRadiusM);
    map.fitBounds(surroundings, { animate: false });
  });
  useEffect(() => reveal(), [target?.id, mode]);

  const total = Object.values(mission.targetCounts).reduce((sum, count) => sum + count);
  const reading = data
    ? t(isFiltered ? 'inViewFiltered' : 'inView', { count: data.total, total })
    : t('loading');
  const select = (point: TickedTarget): void => (picking ? toggle(point) : choose(point.id));
  const ringed = ticked.length > 0 || picking ? ticked : target ? [target] : [];

  return (
    <>
      {data && address.get('risk') && <RiskLayer view={data} />}
      {data && <MarksLayer view={data} onSelect={sketch ? undefined : select} />}
      <Pane name="chosen">
        {target && <TargetCircles target={target} />}
        {ringed.map((point) => (
          <Ring key={point.id} position={point} />
        ))}
      </Pane>
      <p
        role={error ? 'alert' : undefined}
        className={`pointer-events-none absolute bottom-9 left-1.5 z-900 rounded-sm px-1.5 py-0.5 text-xs ${error ? 'bg-fault font-semibold text-on-accent' : 'bg-surface text-ink'}`}
      >
        {error ? t('failed') : reading}
      </p>
    </>
  );
}
