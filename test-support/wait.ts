import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy, and returns that. */
export async function waitFor<T>(what: string, check: () => T | Promise<T>, timeoutMs = 60_000) {
  const giveUpAt = Date.now() + timeoutMs;
  for (;;) {
    const found = await check();
    if (found) return found as Exclude<NonNullable<T>, false>;
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting for ${what}`);
    await sleep(20);
  }
}
