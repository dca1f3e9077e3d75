import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { useMap } from 'react-leaflet';
import { showBox } from '@/components/console/kit/map/view';
import { ZoneLayer } from '@/components/console/kit/map/zone-layer';
import { useWorkspace } from '@/components/console/workspace/context';
import { boundsOf } from '@/lib/geo/shape';

/** The mission's zones. The chosen one is brought into view. */
export function ZonesLayer(): ReactElement {
  const { zones, chosen, choose, sketch, picking } = useWorkspace();
  const map = useMap();
  const zone = zones.find(({ id }) => id === chosen);
  const reveal = useEffectEvent(() => {
    if (zone) showBox(map, boundsOf(zone.geometry));
  });
  useEffect(() => reveal(), [zone?.id]);
  return (
    <ZoneLayer
      zones={zones}
      selectedId={chosen}
      onSelect={sketch || picking ? undefined : choose}
    />
  );
}
