import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import {
  chromium,
  type BrowserContext,
  type BrowserContextOptions,
  type LaunchOptions,
} from '@playwright/test';
import { findChromium } from './chromium';

/** What the link does with a request. With `answer`, the server acts on it and the phone never hears. */
export type Loss = 'request' | 'answer' | null;

/** A proxy that reaches the site under test and nothing else. The service worker's calls pass it too. */
async function startLink(siteUrl: string) {
  const link = {
    lose: (() => null) as (method: string, path: string) => Loss,
    /** The requests whose answers were lost. */
    unanswered: [] as string[],
  };
  const server = createServer((incoming, outgoing) => {
    const { method = 'GET', url = '', headers } = incoming;
    const path = url.slice(siteUrl.length);
    const loss = url.startsWith(`${siteUrl}/`) ? link.lose(method, path) : 'request';
    if (loss === 'request') return void incoming.socket.destroy();
    const onward = request(url, { method, headers, agent: false }, (answer) => {
      if (loss === 'answer') {
        link.unanswered.push(`${method} ${path}`);
        return void answer.resume().on('end', () => incoming.socket.destroy());
      }
      // On a reused connection the browser would quietly repeat what was lost.
      outgoing.writeHead(answer.statusCode as number, { ...answer.headers, connection: 'close' });
      answer.pipe(outgoing);
    });
    incoming.pipe(onward.on('error', () => incoming.socket.destroy()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  return Object.assign(link, { port: (server.address() as AddressInfo).port, stop });
}

/** A phone-sized Chromium whose profile survives a restart, behind a link that can fail. */
export async function startPhone(
  siteUrl: string,
  onLaunch?: (context: BrowserContext) => unknown,
  options?: LaunchOptions & BrowserContextOptions,
) {
  const profile = await mkdtemp(`${tmpdir()}/terrasift-phone-`);
  const link = await startLink(siteUrl);
  async function launch() {
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: findChromium(),
      baseURL: siteUrl,
      viewport: { width: 390, height: 844 },
      hasTouch: true,
      permissions: ['geolocation'],
      proxy: { server: `http://127.0.0.1:${link.port}`, bypass: '<-loopback>' },
      ...options,
    });
    await onLaunch?.(context);
    return { context, page: context.pages()[0] ?? (await context.newPage()) };
  }
  const phone = {
    ...(await launch()),
    link,
    goOffline: () => void (link.lose = () => 'request'),
    async goOnline(lose: typeof link.lose = () => null) {
      link.lose = lose;
      for (const page of phone.context.pages())
        await page.evaluate(() => window.dispatchEvent(new Event('online')));
    },
    /** With the browser's own cache emptied, so that only what the app has kept can help it. */
    async restart() {
      await (await phone.context.newCDPSession(phone.page)).send('Network.clearBrowserCache');
      await phone.context.close();
      Object.assign(phone, await launch());
    },
    async stop() {
      await phone.context.close();
      link.stop();
      await rm(profile, { recursive: true, force: true });
    },
  };
  return phone;
}

export type Phone = Awaited<ReturnType<typeof startPhone>>;
