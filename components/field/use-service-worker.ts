import { useEffect, useState } from 'react';

function register(): void {
  // The bundler reads these calls, and builds no worker for a scope that is given as a constant.
  // Both languages are kept, for changing language without a signal. A failure shows as the app
  // not being ready, and is tried again.
  void Promise.allSettled([
    navigator.serviceWorker.register(new URL('./service-worker.ts', import.meta.url), {
      scope: '/field',
    }),
    navigator.serviceWorker.register(new URL('./service-worker.ts', import.meta.url), {
      scope: '/uk/field',
    }),
  ]);
}

/** Has the browser keep the app, and says whether it will now open without a network. */
export function useInstalled(connected: boolean): boolean {
  const [installed, setInstalled] = useState(false);
  useEffect(() => {
    // In development a kept page would hide every edit.
    if (!('serviceWorker' in navigator) || process.env.NODE_ENV !== 'production') return;
    void navigator.serviceWorker.ready.then(() => setInstalled(true));
    if (connected) register();
  }, [connected]);
  return installed;
}

/** Asks the browser not to erase the app's store when the phone is short of space. `null` until it answers. */
export function usePersistent(wanted: boolean): boolean | null {
  const [granted, setGranted] = useState<boolean | null>(null);
  useEffect(() => {
    if (wanted) void navigator.storage?.persist().then(setGranted);
  }, [wanted]);
  return granted;
}

/** Background Sync is in Chromium alone, so TypeScript does not know it. */
type Syncing = ServiceWorkerRegistration & { sync?: { register(tag: string): Promise<void> } };

function askForSync(): void {
  // If the browser refuses, the findings go when the app is next open.
  navigator.serviceWorker?.ready
    .then((worker: Syncing) => worker.sync?.register('send-findings'))
    .catch(() => undefined);
}

/** Has the browser wake the service worker to send these, should the app be closed first. */
export function useBackgroundSend(waitingCount: number): void {
  useEffect(() => {
    if (waitingCount === 0) return;
    askForSync();
    // The browser gives up after a few tries, and asking again starts the count afresh.
    document.addEventListener('visibilitychange', askForSync);
    return () => document.removeEventListener('visibilitychange', askForSync);
  }, [waitingCount]);
}
