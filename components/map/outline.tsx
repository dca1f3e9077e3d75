import { divIcon, geoJSON, layerGroup, marker, type Layer, type PathOptions } from 'leaflet';
import { useEffect } from 'react';
import { useMap } from 'react-leaflet';
import { mapLabels, type MapLabel } from '@/lib/site/map-labels';
import { outlines } from '@/lib/site/outline';

// Leaflet's tiles are at 200 and its overlays at 400. Tiles cover our land and names, not the border.
const panes = { land: 100, names: 150, border: 250 };

function shapes(
  kind: Parameters<typeof outlines>[0],
  pane: keyof typeof panes,
  style: PathOptions,
): Layer {
  return geoJSON(outlines(kind), {
    pane,
    interactive: false,
    style: { fillOpacity: 1, weight: 1, ...style },
  });
}

function label({ kind, id, lat, lon }: MapLabel, name: string): Layer {
  const html = document.createElement('span');
  html.textContent = name;
  const icon = divIcon({ html, className: `place-name ${kind} ${id}`, iconSize: [0, 0] });
  return marker([lat, lon], { icon, pane: 'names', interactive: false, keyboard: false });
}

/** Our own small map, which shows wherever a tile does not load. */
export function Outline({ names }: { names: Record<string, string> }): null {
  const map = useMap();
  useEffect(() => {
    for (const [name, zIndex] of Object.entries(panes)) {
      const pane = map.getPane(name) ?? map.createPane(name);
      pane.style.zIndex = String(zIndex);
      pane.setAttribute('aria-hidden', 'true');
    }
    const layers = layerGroup([
      shapes('country', 'land', { fillColor: '#ecebe4', color: '#cfd0c6' }),
      shapes('region', 'land', { fillColor: '#ffffff', color: '#cdd3cf' }),
      shapes('border', 'border', { fill: false, color: '#4b5b5e', weight: 1.25 }),
      ...mapLabels.map((place) => label(place, names[place.id] ?? '')),
    ]);
    // The style sheet shows more names as the map comes closer.
    const noteZoom = (): void =>
      map.getContainer().setAttribute('data-zoom', String(map.getZoom()));
    noteZoom();
    map.addLayer(layers).on('zoomend', noteZoom);
    return () => void map.off('zoomend', noteZoom).removeLayer(layers);
  }, [map, names]);
  return null;
}
