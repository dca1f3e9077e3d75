import { useEffect } from 'react';
import { useMap } from 'react-leaflet';

const MARGIN_PX = 4;

/** How far to move a span, so that it lies within another. */
function shiftInto(start: number, end: number, least: number, most: number): number {
  return Math.max(least + MARGIN_PX - start, Math.min(0, most - MARGIN_PX - end));
}

/** Leaflet centres a tooltip over its zone, even where the map's edge would cut it off. */
export function TooltipsInside(): null {
  const map = useMap();
  useEffect(() => {
    const container = map.getContainer();
    function moveInside(): void {
      const frame = container.getBoundingClientRect();
      for (const tooltip of container.querySelectorAll<HTMLElement>('.leaflet-tooltip')) {
        tooltip.style.translate = '';
        const { left, right, top, bottom } = tooltip.getBoundingClientRect();
        const x = shiftInto(left, right, frame.left, frame.right);
        const y = shiftInto(top, bottom, frame.top, frame.bottom);
        // One whose zone was dragged out of view leaves with it.
        if (Math.abs(x) > right - left || Math.abs(y) > 2 * (bottom - top)) continue;
        tooltip.style.translate = `${x}px ${y}px`;
        tooltip.style.setProperty('--shift', `${x}px`);
      }
    }
    const events = { tooltipopen: moveInside, moveend: moveInside };
    map.on(events);
    return () => void map.off(events);
  }, [map]);
  return null;
}
