import type { Map as LeafletMap } from 'leaflet';
import { useState, type ReactElement } from 'react';
import { CircleMarker, useMap } from 'react-leaflet';
import { useApiQuery, type QueryResult } from '@/components/console/kit/data/use-api-query';
import { colours } from '@/components/console/kit/map/palette';
import { toBox, toLatLng, useMapFollow } from '@/components/console/kit/map/view';
import type { Box, Position } from '@/lib/geo/position';
import { limitNames } from '@/lib/records/measures';
import type { TargetMap } from '@/lib/records/schemas/target';
import { useWorkspace } from './context';

/** Where a record chosen from a crowd stands alone. */
const CLOSE_ZOOM = 18;

/** The targets wherever the map is. A mode has no filter controls, so its map hides nothing. */
export function useTargetsInView(): QueryResult<TargetMap> & { isFiltered: boolean } {
  const { mission, mode, shown, filters: listed } = useWorkspace();
  const filters: typeof listed = mode ? {} : { ...listed };
  // A detection's status and size need not be its target's, and each one listed must be on the map.
  if (shown === 'detections')
    for (const name of ['status', ...limitNames] as const) delete filters[name];
  const map = useMap();
  const [box, setBox] = useState<Box | null>(null);
  useMapFollow('moveend', () => setBox(toBox(map.getBounds())));

  const result = useApiQuery(
    'GET /missions/{id}/target-map',
    box && { params: { id: mission.id }, query: { ...box, ...filters } },
    { keepPrevious: true },
  );
  return { ...result, isFiltered: Object.keys(filters).length > 0 };
}

/** Brings a position into view, and closes in on it if the map shows only counts of targets. */
export function showPosition(map: LeafletMap, position: Position, view?: TargetMap): void {
  if (view?.cells.length) map.setView(toLatLng(position), Math.max(map.getZoom(), CLOSE_ZOOM));
  else map.panInside(toLatLng(position), { padding: [40, 40], animate: false });
}

/** Marks what is chosen or ticked. */
export function Ring({ position }: { position: Position }): ReactElement {
  return (
    <CircleMarker
      center={toLatLng(position)}
      radius={17}
      interactive={false}
      pathOptions={{ color: colours.ink, weight: 2, fill: false }}
    />
  );
}
