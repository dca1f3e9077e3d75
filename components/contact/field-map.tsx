import { divIcon, geoJSON, type LatLng, type Map } from 'leaflet';
import { useEffect, useEffectEvent, useId, useState, type ReactElement } from 'react';
import {
  AttributionControl,
  MapContainer,
  Marker,
  Polygon,
  TileLayer,
  useMapEvents,
  ZoomControl,
} from 'react-leaflet';
import { Name, Outline } from '@/components/map/risk-map';
import { Button } from '@/components/ui/button';
import type { MeasuredField } from '@/lib/enquiries/field';
import { crossesItself } from '@/lib/geo/crossings';
import { parsePosition } from '@/lib/geo/parse';
import type { Position } from '@/lib/geo/position';
import { areaM2, closedRing, partsOf, ringCorners, shapeFromCorners } from '@/lib/geo/shape';
import type { Messages } from '@/lib/i18n/catalogues';
import { Problem } from './enquiry-form';

export interface MapSetting {
  text: Messages['requestSurvey']['map'] & Record<'zoomIn' | 'zoomOut' | 'tileCredit', string>;
  placeNames: Record<string, string>;
  tileUrl: string | null;
}

interface Props extends MapSetting {
  outline: MeasuredField | null;
  /** Its hectares, in words. */
  area: string | null;
  onChange: (outline: MeasuredField | null) => void;
}

/** From further away a finger covers kilometres, so a tap comes closer and places no corner. */
const DRAWING_ZOOM = 12;
const FIELD_ZOOM = 15;
const MOST_HANDLES = 200;

// Leaflet's own keys glide, so a quick Enter would put its corner short of where the cross stops.
const STEP_PX = 30;
const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const handle = divIcon({
  className: 'grid! place-items-center',
  html: '<span class="size-3.5 rounded-full border-2 border-accent bg-white"></span>',
  iconSize: [28, 28],
});

function toPosition(point: LatLng): Position {
  const { lat, lng } = point.wrap();
  return { lat: Number(lat.toFixed(6)), lon: Number(lng.toFixed(6)) };
}

function Events({
  onPoint,
  onZoom,
}: {
  onPoint(point: LatLng): void;
  onZoom(zoom: number): void;
}): null {
  const map = useMapEvents({
    click: ({ latlng }) => onPoint(latlng),
    zoomend: () => onZoom(map.getZoom()),
    keydown({ originalEvent: event }) {
      const { key, shiftKey, ctrlKey, metaKey, altKey, target } = event;
      if (target !== map.getContainer() || ctrlKey || metaKey || altKey) return;
      const [way, stepPx] = [arrows[key], shiftKey ? 3 * STEP_PX : STEP_PX];
      if (way) map.panBy([way[0] * stepPx, way[1] * stepPx], { animate: false });
      else if (key === '+' || key === '=') map.zoomIn();
      else if (key === '-') map.zoomOut();
      else if (key === 'Enter' || key === ' ') onPoint(map.getCenter());
      else return;
      event.preventDefault();
    },
  });
  useEffect(() => map.getContainer().setAttribute('tabindex', '0'), [map]);
  return null;
}

/** A map on which a field is drawn corner by corner, with a pointer, a finger or the keyboard. */
export function FieldMap({
  text,
  placeNames,
  tileUrl,
  outline,
  area,
  onChange,
}: Props): ReactElement {
  const id = useId();
  const [map, setMap] = useState<Map | null>(null);
  const [zoom, setZoom] = useState(5);
  const [sought, setSought] = useState('');
  const [isUnread, setUnread] = useState(false);
  const [drawn, setDrawn] = useState<MeasuredField | null>(null);
  const parts = outline ? partsOf(outline.field).map((rings) => rings.map(ringCorners)) : [];
  const [corners = [], ...otherRings] = parts.flat();
  const isFixed = otherRings.length > 0 || corners.length > MOST_HANDLES;

  // An outline from a file or a draft is brought into view. One that is being drawn stays put.
  const frame = useEffectEvent(() => {
    if (outline && outline !== drawn)
      map?.fitBounds(geoJSON(outline.field).getBounds(), {
        padding: [40, 40],
        maxZoom: 17,
        animate: false,
      });
  });
  useEffect(() => frame(), [map, outline]);

  function draw(points: Position[]): void {
    const next = ringCorners(closedRing(points));
    const field = shapeFromCorners(next);
    const hasArea = next.length > 2 && !crossesItself(next);
    const changed =
      next.length > 0 ? { ...outline, field, areaM2: hasArea ? areaM2(field) : 0 } : null;
    setDrawn(changed);
    onChange(changed);
  }

  function point(at: LatLng): void {
    if (zoom < DRAWING_ZOOM) map?.setView(at, Math.min(zoom + 3, FIELD_ZOOM), { animate: false });
    else if (!isFixed) draw([...corners, toPosition(at)]);
  }

  function goTo(): void {
    const position = parsePosition(sought);
    setUnread(!position);
    if (!position) return;
    map?.setView([position.lat, position.lon], Math.max(zoom, FIELD_ZOOM), { animate: false });
    map?.getContainer().focus();
  }

  const step = isFixed
    ? 'fixed'
    : zoom < DRAWING_ZOOM
      ? 'closer'
      : corners.length < 3
        ? 'corners'
        : 'adjust';
  return (
    <div className="grid grid-cols-1 gap-3 text-sm">
      <p role="status" className="min-h-10 font-medium">
        {text.steps[step]}
      </p>
      {/* Its own stacking context keeps Leaflet's controls under the menus. */}
      <div className="relative isolate h-[min(26rem,60dvh)] border border-line">
        <MapContainer
          ref={setMap}
          center={[48.6, 31.5]}
          zoom={5}
          minZoom={4}
          maxZoom={18}
          scrollWheelZoom={false}
          doubleClickZoom={false}
          keyboard={false}
          zoomAnimation={false}
          fadeAnimation={false}
          inertia={false}
          zoomControl={false}
          attributionControl={false}
          className="risk-map h-full cursor-crosshair!"
        >
          <Name name={`${text.name}. ${text.keys}`} />
          {zoom < DRAWING_ZOOM && <Outline names={placeNames} />}
          {tileUrl && (
            <TileLayer
              url={tileUrl}
              attribution={`<a href="https://www.openstreetmap.org/copyright">${text.tileCredit}</a>`}
            />
          )}
          <Polygon
            positions={parts.map((rings) =>
              rings.map((ring) => ring.map(({ lat, lon }) => ({ lat, lng: lon }))),
            )}
            interactive={false}
            className="fill-accent stroke-accent"
          />
          {!isFixed &&
            corners.map(({ lat, lon }, index) => (
              <Marker
                key={index}
                position={[lat, lon]}
                icon={handle}
                draggable
                keyboard={false}
                eventHandlers={{
                  dragend: ({ target }) =>
                    draw(corners.with(index, toPosition(target.getLatLng()))),
                  // With a listener of its own, a tap on a corner does not reach the map and add another.
                  click() {},
                }}
              />
            ))}
          <Events onPoint={point} onZoom={setZoom} />
          <ZoomControl zoomInTitle={text.zoomIn} zoomOutTitle={text.zoomOut} />
          <AttributionControl prefix={false} />
        </MapContainer>
        {area && (
          <p
            aria-hidden
            className="pointer-events-none absolute top-2.5 right-2.5 z-1000 border border-edge bg-surface px-2.5 py-1.5 font-semibold tabular-nums"
          >
            {area}
          </p>
        )}
        <svg
          aria-hidden
          viewBox="0 0 24 24"
          className="pointer-events-none absolute inset-0 z-1000 m-auto size-6 stroke-ink stroke-2"
        >
          <path d="M12 0v9m0 6v9M0 12h9m6 0h9" />
        </svg>
      </div>
      <div className="flex flex-wrap gap-2">
        <Button
          aria-disabled={isFixed || zoom < DRAWING_ZOOM}
          onClick={() => map && point(map.getCenter())}
        >
          {text.add}
        </Button>
        <Button aria-disabled={isFixed || !outline} onClick={() => draw(corners.slice(0, -1))}>
          {text.undo}
        </Button>
        <Button variant="quiet" aria-disabled={!outline} onClick={() => draw([])}>
          {text.clear}
        </Button>
      </div>
      <div role="alert" className="empty:hidden">
        {corners.length > 2 && outline?.areaM2 === 0 && <Problem>{text.crossing}</Problem>}
      </div>
      <p className="text-muted pointer-coarse:hidden">{text.keys}</p>
      <div>
        <label htmlFor={id} className="font-medium">
          {text.goTo}
        </label>
        <div className="mt-2 flex gap-2">
          <input
            id={id}
            value={sought}
            autoComplete="off"
            placeholder="49.2081, 37.2563"
            aria-describedby={`${id}-note`}
            onChange={({ target }) => setSought(target.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter') return;
              event.preventDefault();
              goTo();
            }}
            className="w-full min-w-0 rounded-sm border border-edge bg-surface px-3.5 py-2 text-base outline-offset-0 placeholder:text-muted"
          />
          <Button onClick={goTo}>{text.go}</Button>
        </div>
        <div id={`${id}-note`} aria-live="polite" className="*:mt-2">
          {isUnread && <Problem>{text.unreadPosition}</Problem>}
        </div>
      </div>
    </div>
  );
}
