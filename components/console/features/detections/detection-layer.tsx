import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { CircleMarker, Pane, useMap } from 'react-leaflet';
import { colours } from '@/components/console/kit/map/palette';
import { toLatLng } from '@/components/console/kit/map/view';
import { Ring, showPosition, useTargetsInView } from '@/components/console/workspace/map-marks';
import { useDetections } from './detections';

/** The chosen detection at its own position, which may be metres from its target's mark. */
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
            radius={3}
            interactive={false}
            pathOptions={{
              color: colours.ground,
              weight: 1,
              fillColor: colours.ink,
              fillOpacity: 1,
            }}
          />
          <Ring position={detection} />
        </>
      )}
    </Pane>
  );
}
