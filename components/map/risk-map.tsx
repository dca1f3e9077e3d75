import 'leaflet/dist/leaflet.css';
import './risk-map.css';
import {
  divIcon,
  DomEvent,
  geoJSON,
  latLng,
  latLngBounds,
  layerGroup,
  marker,
  type Layer,
  type PathOptions,
} from 'leaflet';
import { useEffect, useMemo, type ReactElement } from 'react';
import {
  AttributionControl,
  MapContainer,
  Pane,
  TileLayer,
  useMap,
  ZoomControl,
} from 'react-leaflet';
import { mapLabels, type MapLabel } from '@/lib/site/map-labels';
import { outlines } from '@/lib/site/outline';
import type { Level, Zone } from '@/lib/site/zones';
import { Heat } from './heat';
import type { Framing, MapView } from './map-view';
import { TooltipsInside } from './tooltips-inside';
import { ZoneCircle } from './zone-circle';

/** The opening view fits the zones, which leaves out the west and Crimea. This control shows them. */
function WholeCountry({ label }: { label: string }): ReactElement {
  const map = useMap();
  return (
    <div className="leaflet-top leaflet-right">
      <button
        ref={(button) => void (button && DomEvent.disableClickPropagation(button))}
        type="button"
        onClick={() =>
          map.fitBounds(geoJSON(outlines('border')).getBounds(), {
            padding: [8, 8],
            animate: false,
          })
        }
        className="leaflet-control leaflet-bar min-h-10 cursor-pointer! bg-white px-3 text-sm font-medium text-ink hover:bg-ground"
      >
        {label}
      </button>
    </div>
  );
}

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

export interface RiskMapProps {
  view: MapView;
  hidden: Level[];
  heat: boolean;
  framing: Framing;
}

const TILE_CREDIT_URL = 'https://www.openstreetmap.org/copyright';
const matches = (query: string): boolean => window.matchMedia(query).matches;

/** Leaflet makes its container focusable but gives it no name. */
export function Name({ name }: { name: string }): null {
  const map = useMap();
  useEffect(() => {
    map.getContainer().setAttribute('role', 'group');
    map.getContainer().setAttribute('aria-label', name);
  }, [map, name]);
  return null;
}

/** Fits the view to all the zones, unless one is chosen. */
function FitZones({ zones, framing }: { zones: Zone[]; framing: Framing }): null {
  const map = useMap();
  useEffect(() => {
    if (framing.zone) return;
    const all = latLngBounds([]);
    for (const { lat, lon, radiusKm } of zones)
      all.extend(latLng(lat, lon).toBounds(radiusKm * 2000));
    map.fitBounds(all, { padding: [20, 20], animate: false });
  }, [map, zones, framing]);
  return null;
}

export function RiskMap({ view, hidden, heat, framing }: RiskMapProps): ReactElement {
  const { zones, text, tileUrl } = view;
  const shown = useMemo(
    () => zones.filter(({ level }) => !hidden.includes(level)),
    [zones, hidden],
  );
  return (
    <MapContainer
      center={[49, 33]}
      zoom={6}
      minZoom={4}
      maxZoom={10}
      maxBounds={[
        [40, 20],
        [60, 50],
      ]}
      maxBoundsViscosity={1}
      // The wheel and one finger scroll the page. Two fingers move the map.
      scrollWheelZoom={false}
      dragging={!matches('(pointer: coarse)')}
      // An animated zoom that outlives the page throws, and it ignores a wish for reduced motion.
      zoomAnimation={false}
      fadeAnimation={false}
      inertia={!matches('(prefers-reduced-motion: reduce)')}
      zoomControl={false}
      attributionControl={false}
      className="risk-map h-full"
    >
      <Name name={text.name} />
      <Outline names={view.placeNames} />
      {tileUrl && (
        <TileLayer
          url={tileUrl}
          attribution={`<a href="${TILE_CREDIT_URL}">${text.tileCredit}</a>`}
        />
      )}
      {/* Both lie under the circles, which Leaflet puts at 400. */}
      <Pane name="heat" style={{ zIndex: 300 }}>
        {heat && <Heat zones={shown} />}
      </Pane>
      <Pane name="hatching" style={{ zIndex: 350 }} />
      <FitZones zones={zones} framing={framing} />
      {shown.map((zone) => (
        <ZoneCircle
          key={zone.id}
          zone={zone}
          levelName={view.levelNames[zone.level]}
          framing={framing}
        />
      ))}
      <TooltipsInside />
      <WholeCountry label={text.wholeCountry} />
      <ZoomControl zoomInTitle={text.zoomIn} zoomOutTitle={text.zoomOut} />
      <AttributionControl prefix={false} />
    </MapContainer>
  );
}
