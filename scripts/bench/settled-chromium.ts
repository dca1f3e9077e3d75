import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findChromium } from '@/test-support/chromium';
import { waitFor } from '@/test-support/wait';

const SETTLE_MS = 5000;

/**
 * One Chromium for all audits, given its debugging port. On two cores, a browser that is still
 * starting competes with the page, and Lighthouse counts the wait fourfold as blocking time.
 */
export async function withSettledChromium<T>(
  folder: string,
  work: (port: number) => Promise<T>,
): Promise<T> {
  const profile = path.join(folder, 'profile');
  const flags = [
    '--headless',
    '--remote-debugging-port=0',
    `--user-data-dir=${profile}`,
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-extensions',
    '--disable-sync',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const browser = spawn(findChromium() ?? 'chromium', [...flags, 'about:blank'], {
    stdio: 'ignore',
  });
  const ended = once(browser, 'exit');
  try {
    const portFile = path.join(profile, 'DevToolsActivePort');
    await waitFor('Chromium', () => existsSync(portFile));
    await sleep(SETTLE_MS);
    return await work(Number.parseInt(readFileSync(portFile, 'utf8')));
  } finally {
    browser.kill();
    await ended;
  }
}
