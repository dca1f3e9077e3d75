'use client';

import { useEffect, type ReactElement } from 'react';
import { CircleMarker, Polygon, useMapEvents } from 'react-leaflet';
import { toLatLng } from '@/components/console/map/lat-lng';
import { colours } from '@/components/console/map/palette';
import type { Sketch } from './selection';

/** Turns clicks on the map into a sketch's corners, and draws them. */
export function Sketching({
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
          positions={sketch.corners.map(toLatLng)}
          interactive={false}
          pathOptions={{ color: colours.ink, weight: 1.5, dashArray: '4 4', fillOpacity: 0.08 }}
        />
      )}
      {sketch.corners.map((corner, index) => (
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
