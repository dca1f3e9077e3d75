import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { CircleMarker, Pane, useMap } from 'react-leaflet';
import { colours } from '@/components/console/kit/map/palette';
import { toLatLng } from '@/components/console/kit/map/view';
import { Ring, showPosition, useTargetsInView } from '@/components/console/workspace/map-marks';
import { useDetections } from './detections';

/** Rings the chosen detection at its own position. The rings are hollow, so they hide no target. */
export function DetectionLayer(): ReactElement {
  const detection = useDetections().chosen.data;
  const { data: view } = useTargetsInView();
  const map = useMap();

  const reveal = useEffectEvent(() => {
    if (detection) showPosition(map, detection, view);
  });
  useEffect(() => reveal(), [detection?.id]);

  return (
    <Pane name="detection">
      {detection && (
        <>
          <CircleMarker
            center={toLatLng(detection)}
            radius={9}
            interactive={false}
            pathOptions={{ color: colours.accent, weight: 1.5, fill: false }}
          />
          <Ring position={detection} />
        </>
      )}
    </Pane>
  );
}
