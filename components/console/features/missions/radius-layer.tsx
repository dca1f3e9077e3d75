import type { ReactElement } from 'react';
import { Circle } from 'react-leaflet';
import { colours } from '@/components/console/kit/map/palette';
import { toLatLng } from '@/components/console/kit/map/view';
import { useWorkspace } from '@/components/console/workspace/context';

/** The circle outside which the mission refuses positions. */
export function RadiusLayer(): ReactElement {
  const { mission } = useWorkspace();
  return (
    <Circle
      center={toLatLng(mission)}
      radius={mission.radiusKm * 1000}
      interactive={false}
      pathOptions={{ color: colours.muted, weight: 1, dashArray: '2 6', fill: false }}
    />
  );
}
