import 'leaflet/dist/leaflet.css';
import './risk-map.css';
import { useEffect, useMemo, type ReactElement } from 'react';
import { AttributionControl, MapContainer, TileLayer, useMap, ZoomControl } from 'react-leaflet';
import type { Level } from '@/lib/site/zones';
import { Heat } from './heat';
import type { Framing, MapView } from './map-view';
import { Outline } from './outline';
import { ZoneCircles } from './zone-circles';

export interface RiskMapProps {
  view: MapView;
  hidden: Level[];
  heat: boolean;
  framing: Framing;
}

const TILE_CREDIT =
  '<a href="https://www.openstreetmap.org/copyright">© OpenStreetMap contributors</a>';
const matches = (query: string): boolean => window.matchMedia(query).matches;

/** Leaflet makes its container focusable but gives it no name. */
function Name({ name }: { name: string }): null {
  const map = useMap();
  useEffect(() => {
    map.getContainer().setAttribute('role', 'group');
    map.getContainer().setAttribute('aria-label', name);
  }, [map, name]);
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
      {tileUrl && <TileLayer url={tileUrl} attribution={TILE_CREDIT} />}
      {heat && <Heat zones={shown} />}
      <ZoneCircles view={view} shown={shown} framing={framing} />
      <ZoomControl zoomInTitle={text.zoomIn} zoomOutTitle={text.zoomOut} />
      <AttributionControl prefix={false} />
    </MapContainer>
  );
}
