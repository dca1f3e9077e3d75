'use client';

import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { lazyPart } from '@/components/ui/lazy-part';
import type { Level } from '@/lib/site/zones';
import { Legend, TickBox, ZoneTable } from './controls';
import type { Framing, MapView, NamedZone } from './map-view';
import type { RiskMapProps } from './risk-map';

// If the map fails, it is left out without a word: the table says the same.
const RiskMap = lazyPart(async () => (await import('./risk-map')).RiskMap);

/** Holds the map's place, and fetches its code when that place nears the screen. */
function LazyMap(props: RiskMapProps): ReactElement {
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

/** The map, its controls and the table, which share one choice of zone and levels. */
export function RiskExplorer({ view, aside }: { view: MapView; aside: ReactNode }): ReactElement {
  const [hidden, setHidden] = useState<Level[]>([]);
  const [heat, setHeat] = useState(false);
  const [framing, setFraming] = useState<Framing>({ zone: null });
  const frame = useRef<HTMLDivElement>(null);
  const { text } = view;

  function showLevel(level: Level, shown: boolean): void {
    setHidden((before) => [
      ...before.filter((other) => other !== level),
      ...(shown ? [] : [level]),
    ]);
    if (framing.zone?.level === level) setFraming({ zone: null });
  }

  function choose(zone: NamedZone): void {
    setHidden(hidden.filter((level) => level !== zone.level));
    setFraming({ zone });
    frame.current?.scrollIntoView();
  }

  function showAll(): void {
    setHidden([]);
    setFraming({ zone: null });
  }

  return (
    <>
      <div
        ref={frame}
        className="grid scroll-my-4 grid-cols-1 border border-line lg:grid-cols-[1fr_16rem]"
      >
        <LazyMap view={view} hidden={hidden} heat={heat} framing={framing} />
        <div className="flex flex-col gap-4 border-line p-5 max-lg:border-t lg:border-l lg:p-6">
          <p className="hidden text-sm text-muted pointer-coarse:block">{text.touchHint}</p>
          <Legend view={view} hidden={hidden} onShow={showLevel} />
          <label className="flex min-h-11 cursor-pointer items-center gap-3 border-t border-line pt-4 noscript:hidden">
            <TickBox checked={heat} onChange={setHeat} />
            {text.heat}
          </label>
          <p role="status" className="grow text-sm font-medium">
            {hidden.length > 0 && text.filtered}
          </p>
          <Button onClick={showAll} className="noscript:hidden">
            {text.reset}
          </Button>
        </div>
      </div>
      <div className="mt-12 grid grid-cols-1 gap-x-16 gap-y-12 lg:grid-cols-[3fr_2fr]">
        <ZoneTable view={view} chosen={framing.zone} onChoose={choose} />
        {aside}
      </div>
    </>
  );
}
