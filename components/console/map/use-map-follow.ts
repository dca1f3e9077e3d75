import { useEffect, useEffectEvent } from 'react';
import { useMap } from 'react-leaflet';

/** Calls `follow` on these map events, and on the first frame, as the first fit may precede them. */
export function useMapFollow(events: string, follow: () => void): void {
  const map = useMap();
  const latest = useEffectEvent(follow);
  useEffect(() => {
    const listener = (): void => latest();
    map.on(events, listener);
    const frame = requestAnimationFrame(listener);
    return () => {
      map.off(events, listener);
      cancelAnimationFrame(frame);
    };
  }, [map, events]);
}
