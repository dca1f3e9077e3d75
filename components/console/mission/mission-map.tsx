'use client';

import type { LatLngTuple } from 'leaflet';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { Circle, CircleMarker, Polygon, useMap, useMapEvents } from 'react-leaflet';
import { useResource } from '@/components/console/api';
import { ConsoleMap } from '@/components/console/map/console-map';
import { DetectionLayer } from '@/components/console/map/detection-layer';
import { MapLoading } from '@/components/console/map/map-loading';
import { colours } from '@/components/console/map/palette';
import { ZoneLayer } from '@/components/console/map/zone-layer';
import { Notice } from '@/components/ui/notice';
import { destination } from '@/lib/geo/geodesic';
import { boxAround, type Box, type Position } from '@/lib/geo/position';
import { boundsOf, cornersOf } from '@/lib/geo/shape';
import type { MissionView } from '@/lib/operations/mission-view';
import type { Detection, MapView } from '@/lib/operations/schemas/detection';
import type { Zone } from '@/lib/operations/schemas/zone';
import { queryString } from './address';
import type { MapPoint, Selection, Sketch } from './selection';

/** An empty mission opens on this much ground around its position: the scale at which zones are drawn. */
const EMPTY_VIEW_M = 1000;
/** Where a detection picked from a crowd stands alone. */
const CLOSE_ZOOM = 18;

export interface MissionMapProps {
  view: MissionView;
  revision: string;
  refit: number;
  /** The selected record. */
  detection?: Detection;
  zone?: Zone;
  sketch: Sketch | null;
  onSketch: (sketch: Sketch | null) => void;
  onSelect: (selection: Selection) => void;
  /** Those picked for reviewing together, while that is going on. */
  picked: MapPoint[] | null;
  onPick: (point: MapPoint) => void;
}

const tuple = ({ lat, lon }: Position): LatLngTuple => [lat, lon];

function DetectionsInView({
  view,
  revision,
  detection,
  zone,
  onSelect,
}: Pick<MissionMapProps, 'view' | 'revision' | 'detection' | 'zone'> & {
  onSelect?: (point: MapPoint) => void;
}): ReactElement {
  const t = useTranslations('mission.map');
  const map = useMap();
  const readBox = (): string => {
    const bounds = map.getBounds();
    return `south=${bounds.getSouth()}&north=${bounds.getNorth()}&west=${Math.max(-360, bounds.getWest())}&east=${Math.min(360, bounds.getEast())}`;
  };
  const [box, setBox] = useState<string | null>(null);
  const follow = useEffectEvent(() => setBox(readBox()));
  useEffect(() => {
    const onMove = (): void => follow();
    map.on('moveend', onMove);
    const frame = requestAnimationFrame(onMove);
    return () => {
      map.off('moveend', onMove);
      cancelAnimationFrame(frame);
    };
  }, [map]);

  const filters = queryString(view.filters);
  const { data, error } = useResource<MapView>(
    box && `/missions/${view.mission.id}/map?${box}&${filters}`,
    revision,
  );
  const { unreviewed, confirmed, dismissed, removed } = view.mission.counts;
  const reading = data
    ? t(filters ? 'inViewFiltered' : 'inView', {
        count: data.total,
        total: unreviewed + confirmed + dismissed + removed,
      })
    : t('loading');
  return (
    <>
      {data && <DetectionLayer view={data} onSelect={onSelect} />}
      <Selected detection={detection} zone={zone} crowded={Boolean(data?.cells.length)} />
      <p
        role={error ? 'alert' : undefined}
        className={`pointer-events-none absolute bottom-9 left-1.5 z-900 rounded-sm px-1.5 py-0.5 text-xs ${error ? 'bg-fault font-semibold text-on-accent' : 'bg-surface text-ink'}`}
      >
        {error ? t('failed') : reading}
      </p>
    </>
  );
}

/** Brings the selected record into view. */
function Selected({
  detection,
  zone,
  crowded,
}: Pick<MissionMapProps, 'detection' | 'zone'> & { crowded: boolean }): null {
  const map = useMap();
  const reveal = useEffectEvent(() => {
    if (detection && crowded) map.setView(tuple(detection), Math.max(map.getZoom(), CLOSE_ZOOM));
    else if (detection) map.panInside(tuple(detection), { padding: [40, 40], animate: false });
    if (!zone) return;
    const { south, west, north, east } = boundsOf(zone.geometry);
    const corners: LatLngTuple[] = [
      [south, west],
      [north, east],
    ];
    if (!map.getBounds().contains(corners) || map.getBoundsZoom(corners) > map.getZoom() + 3)
      map.fitBounds(corners, { padding: [44, 44], animate: false });
  });
  useEffect(() => reveal(), [detection?.id, zone?.id]);
  return null;
}

function Sketching({
  sketch,
  onSketch,
}: {
  sketch: Sketch;
  onSketch: (sketch: Sketch) => void;
}): ReactElement {
  const map = useMapEvents({
    click: ({ latlng }) => {
      const corner = {
        lat: Number(latlng.lat.toFixed(7)),
        lon: Number(latlng.wrap().lng.toFixed(7)),
      };
      onSketch({
        ...sketch,
        corners: [...sketch.corners, corner],
        done: sketch.kind === 'detection',
      });
    },
  });
  useEffect(() => {
    map.doubleClickZoom.disable();
    return () => void map.doubleClickZoom.enable();
  }, [map]);
  return (
    <>
      {sketch.corners.length > 1 && (
        <Polygon
          positions={sketch.corners.map(tuple)}
          interactive={false}
          pathOptions={{ color: colours.ink, weight: 1.5, dashArray: '4 4', fillOpacity: 0.08 }}
        />
      )}
      {sketch.corners.map((corner, index) => (
        <CircleMarker
          key={index}
          center={tuple(corner)}
          radius={4}
          interactive={false}
          pathOptions={{ color: colours.ink, fillOpacity: 1 }}
        />
      ))}
    </>
  );
}

function frame({ mission, zones }: MissionView, detections: Box | null): Box {
  const positions = zones.flatMap(({ geometry }) => cornersOf(geometry));
  if (detections)
    positions.push(
      { lat: detections.south, lon: detections.west },
      { lat: detections.north, lon: detections.east },
    );
  return boxAround(
    positions.length > 0
      ? positions
      : [45, 225].map((bearing) => destination(mission, bearing, EMPTY_VIEW_M)),
  );
}

export default function MissionMap({
  view,
  revision,
  refit,
  detection,
  zone,
  sketch,
  onSketch,
  onSelect,
  picked,
  onPick,
}: MissionMapProps): ReactElement {
  const { mission } = view;
  const { data, error } = useResource<{ bounds: Box | null }>(
    `/missions/${mission.id}/bounds`,
    refit,
  );
  // The frame is taken once for each reading of the bounds, so new records never move the map under a hand.
  const [framed, setFramed] = useState<{ from: unknown; box: Box } | null>(null);
  if (data && framed?.from !== data) setFramed({ from: data, box: frame(view, data.bounds) });
  if (!framed)
    return error ? (
      <Notice tone="fault" className="m-4">
        {error}
      </Notice>
    ) : (
      <MapLoading />
    );

  const selectZone = (id: string): void => onSelect({ kind: 'zone', id });
  const selectDetection = ({ id }: MapPoint): void => onSelect({ kind: 'detection', id });
  const ringed = picked ?? (detection ? [detection] : []);
  return (
    <ConsoleMap fit={framed.box} refit={framed.from} gridOnly={mission.example}>
      <Circle
        center={tuple(mission)}
        radius={mission.radiusKm * 1000}
        interactive={false}
        pathOptions={{ color: colours.muted, weight: 1, dashArray: '2 6', fill: false }}
      />
      <ZoneLayer
        zones={view.zones}
        selectedId={zone?.id}
        onSelect={sketch || picked ? undefined : selectZone}
      />
      <DetectionsInView
        view={view}
        revision={revision}
        detection={detection}
        zone={zone}
        onSelect={sketch ? undefined : picked ? onPick : selectDetection}
      />
      {ringed.map((point) => (
        <CircleMarker
          key={point.id}
          center={tuple(point)}
          radius={13}
          interactive={false}
          pathOptions={{ color: colours.ink, weight: 2, fill: false }}
        />
      ))}
      {sketch && <Sketching sketch={sketch} onSketch={onSketch} />}
    </ConsoleMap>
  );
}
