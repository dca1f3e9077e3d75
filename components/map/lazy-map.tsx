import dynamic from 'next/dynamic';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { RiskMapProps } from './risk-map';

const RiskMap = dynamic<RiskMapProps>(
  // If the map's code cannot be fetched, the map is left out: the table says the same.
  () => import('./risk-map').then((loaded) => loaded.RiskMap).catch(() => () => null),
  { ssr: false },
);

/** Holds the map's place, and fetches its code when that place nears the screen. */
export function LazyMap(props: RiskMapProps): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);

  useEffect(() => {
    if (!place.current) return;
    const observer = new IntersectionObserver(
      (entries) => setNear((was) => was || entries.some((entry) => entry.isIntersecting)),
      { rootMargin: '300px' },
    );
    observer.observe(place.current);
    return () => observer.disconnect();
  }, []);

  return (
    // Its own stacking context keeps Leaflet's controls under the menus.
    <div ref={place} className="isolate h-[500px] bg-raised">
      {near && <RiskMap {...props} />}
      <p className="hidden p-6 noscript:block">{props.view.text.noScript}</p>
    </div>
  );
}
