'use client';

import type { ReactElement } from 'react';
import { ConsoleMap } from '@/components/console/kit/map/console-map';
import { ZoneLayer } from '@/components/console/kit/map/zone-layer';
import { boxAround } from '@/lib/geo/position';
import { cornersOf } from '@/lib/geo/shape';
import type { ZoneShape } from '@/lib/survey/views/console';

export default function SampleMap({ zones }: { zones: ZoneShape[] }): ReactElement {
  return (
    <ConsoleMap fit={boxAround(zones.flatMap(({ geometry }) => cornersOf(geometry)))} gridOnly>
      <ZoneLayer zones={zones} />
    </ConsoleMap>
  );
}
