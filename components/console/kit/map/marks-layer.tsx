'use client';

import { circleMarker, divIcon, layerGroup, marker } from 'leaflet';
import { useFormatter, useTranslations } from 'next-intl';
import { useEffect, useEffectEvent } from 'react';
import { useMap } from 'react-leaflet';
import type { Target, TargetMap } from '@/lib/records/schemas/target';
import { detectionMarks, urgencyOf } from './palette';
import { toLatLng } from './view';

const drawingOrder = Object.keys(detectionMarks);
const RING_PX = 2.5;

/** A target's mark also shows its priority by its size, and each further sensor by a ring. */
type Point = Pick<Target, 'id' | 'lat' | 'lon' | 'status' | 'version'> & {
  priority?: number;
  sensors?: number;
};
type Cell = Omit<TargetMap['cells'][number], 'priority'>;

function textElement(text: string, className = ''): HTMLElement {
  return Object.assign(document.createElement('span'), { textContent: text, className });
}

function cellLook({ confirmed, unreviewed }: Cell): string {
  if (confirmed > 0) return 'border-2 border-white bg-hazard text-ground';
  return unreviewed > 0 ? 'bg-caution text-ground' : 'border border-muted bg-ground text-muted';
}

/** Targets, or a previewed file's detections, by status or as counts.  Drawn outside React, which is slow with a thousand. */
export function MarksLayer({
  view,
  onSelect,
}: {
  view: { points: Point[]; cells: Cell[] };
  onSelect?: (point: Point) => void;
}): null {
  const t = useTranslations('console');
  const format = useFormatter();
  const map = useMap();
  const select = useEffectEvent((point: Point) => onSelect?.(point));

  useEffect(() => {
    const group = layerGroup().addTo(map);
    const ordered = view.points.toSorted(
      (a, b) =>
        drawingOrder.indexOf(a.status) - drawingOrder.indexOf(b.status) ||
        (a.priority ?? 0) - (b.priority ?? 0),
    );
    for (const point of ordered) {
      const { id, status, priority, sensors = 0 } = point;
      const mark = detectionMarks[status];
      const radius = mark.radius * (priority ? 0.6 + 0.6 * urgencyOf(priority) : 1);
      const about = priority ? ` · ${t('map.target', { priority, sensors })}` : '';
      for (let ring = 1; priority && ring < sensors; ring++) {
        const look = { color: mark.fillColor, weight: 1, fill: false, interactive: false };
        circleMarker(toLatLng(point), { ...look, radius: radius + ring * RING_PX }).addTo(group);
      }
      circleMarker(toLatLng(point), { ...mark, radius, fillOpacity: 1 })
        .bindTooltip(() => textElement(`${id} · ${t(`status.${status}`)}${about}`))
        .on('click', () => select(point))
        .addTo(group);
    }
    const densest = Math.max(1, ...view.cells.map(({ count }) => count));
    for (const cell of view.cells) {
      const size = 20 + 20 * Math.sqrt(cell.count / densest);
      const html = textElement(
        format.number(cell.count, { notation: 'compact' }),
        `grid size-full place-content-center rounded-full text-center text-[0.625rem] leading-none font-semibold ${cellLook(cell)}`,
      );
      marker(toLatLng(cell), {
        icon: divIcon({ html, className: '', iconSize: [size, size] }),
        keyboard: false,
        zIndexOffset: cell.confirmed > 0 ? 1000 : 0,
      })
        .bindTooltip(() => textElement(t('map.cell', cell)))
        .on('click', () => map.setView(toLatLng(cell), map.getZoom() + 2))
        .addTo(group);
    }
    return () => void group.remove();
  }, [map, view, t, format]);

  return null;
}
