import { circle, divIcon, layerGroup, marker, polyline } from 'leaflet';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { useMap } from 'react-leaflet';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { colours } from '@/components/console/kit/map/palette';
import { toBounds, toLatLng } from '@/components/console/kit/map/view';
import { useWorkspace } from '@/components/console/workspace/context';
import { widened } from '@/lib/geo/offset';
import { boxAround } from '@/lib/geo/position';
import { isBelieved, isLeftToSearch, isOrdnance, placeOf } from '@/lib/records/finding-facts';
import { useShownList } from './queries';

const MARGIN_M = 10;
const MOST_FINDINGS = 1000;
const looks = {
  left: { color: colours.ink, weight: 2, fillOpacity: 0.1 },
  done: { color: colours.muted, weight: 1, fill: false },
  neighbour: { color: colours.caution, weight: 1, dashArray: '3 4', fill: false },
};

/** The chosen list's search circles and neighbours, and a diamond where each find lay. */
export function DigsLayer(): ReactElement {
  const t = useTranslations('digStage.map');
  const { mission, chosen } = useWorkspace();
  const map = useMap();
  const { data: list } = useShownList();
  const { data: findings } = useApiQuery('GET /missions/{id}/findings', {
    params: { id: mission.id },
    query: { limit: MOST_FINDINGS, list: list?.id },
  });

  const reveal = useEffectEvent(() => {
    if (!list || chosen !== list.id) return;
    const box = widened(boxAround(list.entries), MARGIN_M);
    map.fitBounds(toBounds(box), { maxZoom: 21, animate: false });
  });
  useEffect(() => reveal(), [list?.id]);

  // Drawn outside React, which is slow with a thousand shapes. Clicks pass through to the targets.
  useEffect(() => {
    const group = layerGroup().addTo(map);
    const ring = (at: { lat: number; lon: number; searchRadiusM: number }, look: object): void =>
      void circle(toLatLng(at), { ...look, radius: at.searchRadiusM, interactive: false }).addTo(
        group,
      );
    for (const neighbour of list?.neighbours ?? []) ring(neighbour, looks.neighbour);
    for (const entry of list?.entries ?? [])
      ring(entry, looks[isLeftToSearch(entry) ? 'left' : 'done']);

    const entries = new Map(list?.entries.map((entry) => [entry.now.id, entry]));
    for (const finding of findings?.items ?? []) {
      const place = placeOf(finding);
      if (!place || !isOrdnance(finding.outcome) || !isBelieved(finding)) continue;
      const html = document.createElement('span');
      html.className = `block size-full rotate-45 border-2 ${finding.stands ? 'border-white bg-hazard' : 'border-ink'}`;
      const icon = divIcon({ html, className: '', iconSize: [10, 10] });
      marker(toLatLng(place), { icon, interactive: false, keyboard: false }).addTo(group);
      const entry = entries.get(finding.targetId);
      if (entry)
        polyline([entry, place].map(toLatLng), { ...looks.done, interactive: false }).addTo(group);
    }
    return () => void group.remove();
  }, [map, list, findings]);

  const key = [
    list && t('listKey', { id: list.id }),
    findings?.items.some(placeOf) && t('findsKey'),
    findings?.next && t('firstOnly', { count: MOST_FINDINGS }),
  ].filter(Boolean);
  return (
    <p
      hidden={key.length === 0}
      className="pointer-events-none absolute top-1.5 right-1.5 z-900 max-w-[70%] rounded-sm bg-surface px-1.5 py-0.5 text-[0.6875rem] text-ink"
    >
      {key.join(' ')}
    </p>
  );
}
