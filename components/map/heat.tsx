import type { Layer } from 'leaflet';
import { HeatLayer } from 'leaflet.heat';
import { useEffect } from 'react';
import { useMap } from 'react-leaflet';
import { levels, type Zone } from '@/lib/site/zones';

const REACH_KM = 55;
const KM_PER_DEGREE = 111.2;
const gradient = Object.fromEntries(
  Object.values(levels).map(({ heat, colour }) => [heat, colour]),
);

/** Heat round each zone's centre, as strong as its level. */
export function Heat({ zones }: { zones: Zone[] }): null {
  const map = useMap();
  useEffect(() => {
    const points = zones.map(({ lat, lon, level }) => ({ lat, lng: lon, alt: levels[level].heat }));
    // With maxZoom at 0 the layer keeps its strength at every zoom.
    // Its types are written for Leaflet 2, and it runs on 1.9.
    const layer = new HeatLayer(points, { gradient, maxZoom: 0 }) as HeatLayer & Layer;
    // The layer measures in pixels, and the heat should cover the same ground at every zoom.
    const rescale = (): void => {
      const { lat, lng } = map.getCenter();
      const radius = Math.round(
        map.project([lat, lng]).y - map.project([lat + REACH_KM / KM_PER_DEGREE, lng]).y,
      );
      layer.setOptions({ radius, blur: Math.min(radius, 120) });
    };
    rescale();
    map.addLayer(layer).on('zoomend', rescale);
    return () => void map.off('zoomend', rescale).removeLayer(layer);
  }, [map, zones]);
  return null;
}
