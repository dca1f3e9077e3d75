import { useEffect } from 'react';

/** The warning of nearby targets works only while the screen is on. */
export function useScreenAwake(): void {
  useEffect(() => {
    if (!('wakeLock' in navigator)) return;
    let lock: Promise<WakeLockSentinel | null> = Promise.resolve(null);
    function hold(): void {
      lock = lock.then((held) =>
        held?.released === false ? held : navigator.wakeLock.request('screen').catch(() => null),
      );
    }
    const stop = new AbortController();
    // The browser lets go whenever the app is hidden, and Safari may grant it only after a touch.
    document.addEventListener('visibilitychange', hold, stop);
    document.addEventListener('pointerup', hold, stop);
    hold();
    return () => {
      stop.abort();
      void lock.then((held) => held?.release());
    };
  }, []);
}
