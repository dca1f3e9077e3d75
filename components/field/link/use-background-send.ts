import { useEffect } from 'react';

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
