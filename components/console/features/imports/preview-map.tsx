'use client';

import { useEffect, type ReactElement } from 'react';
import { Polygon, TileLayer, useMap } from 'react-leaflet';
import type { ImportAnswer } from '@/components/console/kit/files/questions';
import { ConsoleMap } from '@/components/console/kit/map/console-map';
import { MarksLayer } from '@/components/console/kit/map/marks-layer';
import { colours } from '@/components/console/kit/map/palette';
import { toBounds, toLatLng } from '@/components/console/kit/map/view';
import { boxAround, type Position } from '@/lib/geo/position';
import { cornersOf, partsOf, ringCorners } from '@/lib/geo/shape';
import { MAX_TILE_ZOOM } from '@/lib/records/layer-vocabulary';
import type { Layer } from '@/lib/records/schemas/layer';

/** A detector's boxes over their layer, which fills the map and can be looked at down to its pixels. */
function BoxesOnLayer({ layer, boxes }: { layer: Layer; boxes: Position[][] }): ReactElement {
  const map = useMap();
  const { south, west, north, east } = layer.bounds;
  useEffect(() => {
    map
      .setMaxZoom(MAX_TILE_ZOOM)
      .fitBounds(toBounds({ south, west, north, east }), { animate: false });
  }, [map, south, west, north, east]);
  const outlines = boxes.map((corners) => [corners.map(toLatLng)]);
  return (
    <>
      <TileLayer
        url={`/api/v1/layers/${layer.id}/tiles/{z}/{x}/{y}`}
        bounds={toBounds(layer.bounds)}
        maxZoom={MAX_TILE_ZOOM}
        zIndex={2}
      />
      {/* A dark edge keeps a box visible on bright ground. */}
      {[
        { color: colours.ground, weight: 4 },
        { color: colours.caution, weight: 2 },
      ].map((look) => (
        <Polygon
          key={look.color}
          interactive={false}
          positions={outlines}
          smoothFactor={0}
          pathOptions={{ ...look, fill: false }}
        />
      ))}
    </>
  );
}

export function PreviewMap({
  preview: { map, zones, boxes = [] },
  layer,
}: {
  layer?: Layer;
  preview: NonNullable<ImportAnswer['preview']>;
}): ReactElement {
  return (
    <ConsoleMap
      fit={layer?.bounds ?? boxAround([...map.points, ...map.cells, ...zones.flatMap(cornersOf)])}
    >
      {zones.map((shape, index) => (
        <Polygon
          key={index}
          interactive={false}
          positions={partsOf(shape).map((rings) =>
            rings.map((ring) => ringCorners(ring).map(toLatLng)),
          )}
          pathOptions={{ color: colours.accent, weight: 1.5, fillOpacity: 0.08 }}
        />
      ))}
      {layer && <BoxesOnLayer layer={layer} boxes={boxes} />}
      {(!layer || boxes.length < map.total) && <MarksLayer view={map} />}
    </ConsoleMap>
  );
}
