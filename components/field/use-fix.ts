import { useEffect, useState } from 'react';
import type { Position } from '@/lib/geo/position';

/** A phone that lies still reports nothing new, so after this long it is asked again. */
const QUIET_MS = 15_000;
const OLD_MS = 45_000;

export interface Fix extends Position {
  accuracyM: number;
}

export interface FixState {
  /** `null` rather than an old position, which would give wrong distances and no warning. */
  fix: Fix | null;
  denied: boolean;
}

/** The phone's own position. It is sent nowhere, unless the person puts it into a finding. */
export function useFix(): FixState {
  const [fixState, setFixState] = useState<FixState>({ fix: null, denied: false });
  useEffect(() => {
    let watch: number;
    let heardAt = Date.now();
    let askedAt = 0;
    function ask(): void {
      askedAt = Date.now();
      watch = navigator.geolocation.watchPosition(
        ({ coords: { latitude: lat, longitude: lon, accuracy } }) => {
          heardAt = Date.now();
          setFixState({ fix: { lat, lon, accuracyM: accuracy }, denied: false });
        },
        (error) => {
          if (error.code === error.PERMISSION_DENIED) setFixState({ fix: null, denied: true });
        },
        { enableHighAccuracy: true, maximumAge: 0 },
      );
    }
    function check(): void {
      if (Date.now() - heardAt > OLD_MS)
        setFixState((last) => (last.fix ? { ...last, fix: null } : last));
      // Asking again before the last request was answered would restart the search for satellites.
      if (heardAt < askedAt || Date.now() - heardAt < QUIET_MS) return;
      navigator.geolocation.clearWatch(watch);
      ask();
    }
    ask();
    const timer = setInterval(check, 1000);
    return () => {
      clearInterval(timer);
      navigator.geolocation.clearWatch(watch);
    };
  }, []);
  return fixState;
}
