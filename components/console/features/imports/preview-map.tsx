'use client';

import type { ReactElement } from 'react';
import { Polygon } from 'react-leaflet';
import type { ImportAnswer } from '@/components/console/kit/files/questions';
import { ConsoleMap } from '@/components/console/kit/map/console-map';
import { MarksLayer } from '@/components/console/kit/map/marks-layer';
import { colours } from '@/components/console/kit/map/palette';
import { toLatLng } from '@/components/console/kit/map/view';
import { boxAround } from '@/lib/geo/position';
import { cornersOf, partsOf, ringCorners } from '@/lib/geo/shape';

export function PreviewMap({
  preview: { map, zones },
}: {
  preview: NonNullable<ImportAnswer['preview']>;
}): ReactElement {
  return (
    <ConsoleMap fit={boxAround([...map.points, ...map.cells, ...zones.flatMap(cornersOf)])}>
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
      <MarksLayer view={map} />
    </ConsoleMap>
  );
}
