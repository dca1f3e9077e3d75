'use client';

import { useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { CircleMarker, Polygon, useMapEvents } from 'react-leaflet';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { ConsoleMap } from '@/components/console/kit/map/console-map';
import { MapLoading } from '@/components/console/kit/map/lazy-map';
import { colours } from '@/components/console/kit/map/palette';
import { toLatLng } from '@/components/console/kit/map/view';
import { FaultNotice } from '@/components/ui/notice';
import { destination } from '@/lib/geo/geodesic';
import { boxAround, type Box, type Position } from '@/lib/geo/position';
import { cornersOf } from '@/lib/geo/shape';
import type { Layer } from '@/lib/records/schemas/layer';
import { useLayers, useWorkspace, type StageName, type Workspace } from './context';

/** Turns clicks on the map into a sketch's corners, and draws them. */
function Sketching({
  corners,
  onCorner,
}: {
  corners: Position[];
  onCorner: (corner: Position) => void;
}): ReactElement {
  const map = useMapEvents({
    click: ({ latlng }) =>
      onCorner({ lat: Number(latlng.lat.toFixed(7)), lon: Number(latlng.wrap().lng.toFixed(7)) }),
  });
  useEffect(() => {
    map.doubleClickZoom.disable();
    return () => void map.doubleClickZoom.enable();
  }, [map]);
  return (
    <>
      {corners.length > 1 && (
        <Polygon
          positions={corners.map(toLatLng)}
          interactive={false}
          pathOptions={{ color: colours.ink, weight: 1.5, dashArray: '4 4', fillOpacity: 0.08 }}
        />
      )}
      {corners.map((corner, index) => (
        <CircleMarker
          key={index}
          center={toLatLng(corner)}
          radius={4}
          interactive={false}
          pathOptions={{ color: colours.ink, fillOpacity: 1 }}
        />
      ))}
    </>
  );
}

/** An empty mission opens on this much ground around its position: the scale at which zones are drawn. */
const EMPTY_VIEW_M = 1000;

export interface MissionMapProps {
  /** Raise it to show the whole mission again. */
  refit: number;
  corners: Position[];
  onCorner: (corner: Position) => void;
}

function frame({ mission, zones }: Workspace, detections: Box | null, mosaics: Layer[]): Box {
  const positions = zones.flatMap(({ geometry }) => cornersOf(geometry));
  const boxes = detections ? [detections] : [];
  if (positions.length === 0) boxes.push(...mosaics.map(({ bounds }) => bounds));
  for (const { south, west, north, east } of boxes)
    positions.push({ lat: south, lon: west }, { lat: north, lon: east });
  return boxAround(
    positions.length > 0
      ? positions
      : [45, 225].map((bearing) => destination(mission, bearing, EMPTY_VIEW_M)),
  );
}

interface LoadedLayer {
  Layer: ComponentType;
  stages?: StageName[];
}

export function MissionMap({
  layers,
  refit,
  corners,
  onCorner,
}: MissionMapProps & { layers: LoadedLayer[] }): ReactElement {
  const workspace = useWorkspace();
  const { mission, stage, sketch } = workspace;
  const { data, error } = useApiQuery('GET /missions/{id}/bounds', { params: { id: mission.id } });
  // The frame is taken only when it is asked for, so new records never move the map under a hand.
  const [framed, setFramed] = useState<{
    refit: number;
    box: Box;
    isBare: boolean;
    fitsMosaic: boolean;
  } | null>(null);
  const listed = useLayers();
  const mosaics = listed.data?.items.filter(({ state }) => state !== 'FAILED') ?? [];
  const isBare = workspace.zones.length === 0 && !data?.bounds;
  // But an empty map does go to its first layer.
  const getsFirst = framed?.isBare && isBare && mosaics.length > 0 && !sketch;
  if (data && (listed.data || listed.error) && (framed?.refit !== refit || getsFirst)) {
    const box = frame(workspace, data.bounds, mosaics);
    const fitsMosaic = workspace.zones.length === 0 && mosaics.length > 0;
    setFramed({ refit, box, fitsMosaic, isBare: isBare && mosaics.length === 0 });
  }
  if (!framed) return error ? <FaultNotice error={error} className="m-4" /> : <MapLoading />;

  return (
    <ConsoleMap
      fit={framed.box}
      refit={framed.refit}
      fitsMosaic={framed.fitsMosaic}
      gridOnly={mission.example}
    >
      {layers.map(
        ({ Layer, stages }, index) => (stages?.includes(stage) ?? true) && <Layer key={index} />,
      )}
      {sketch && <Sketching corners={corners} onCorner={onCorner} />}
    </ConsoleMap>
  );
}
