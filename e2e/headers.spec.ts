import { readFileSync } from 'node:fs';
import { expect, test } from './support';

const scriptRule = (policy: string) => policy.match(/script-src ([^;]+)/)?.[1];

test('every kind of answer carries the security headers', async ({ request }) => {
  const script = (await (await request.get('/')).text()).match(/\/_next\/static\/[^"]+\.js/)?.[0];
  const paths = ['/', '/uk/about', '/nowhere', '/robots.txt', script as string, '/dashboard'];
  for (const path of [...paths, '/dashboard/people', '/sign-in', '/api/health', '/api/v1/keys']) {
    expect((await request.get(path, { maxRedirects: 0 })).headers(), path).toMatchObject({
      'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
      'strict-transport-security': expect.stringContaining('max-age'),
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'strict-origin-when-cross-origin',
    });
  }
});

test('private pages run only scripts with their own nonce, and are neither kept nor indexed', async ({
  request,
}) => {
  const paths = ['/dashboard', '/dashboard/unknown', '/sign-in', '/sign-in/confirm?token=x'];
  const nonces = new Set();
  for (const path of paths.flatMap((one) => [one, `/uk${one}`])) {
    const response = await request.get(path);
    const headers = response.headers();
    const rule = scriptRule(headers['content-security-policy']);
    const nonce = rule?.match(/^'self' 'nonce-([\w=]+)' 'strict-dynamic'$/)?.[1];
    const scripts = (await response.text()).match(/<script[^>]*>/g) ?? [];
    expect(scripts.length, path).toBeGreaterThan(0);
    expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
    expect(headers['cache-control']).toContain('no-store');
    expect(headers['x-robots-tag']).toContain('noindex');
    nonces.add(nonce);
  }
  expect(nonces.size).toBe(paths.length * 2);
});

test('no prerendered page is matched by the proxy, so a visit runs no function', () => {
  const read = (file: string) => JSON.parse(readFileSync(`.next/${file}.json`, 'utf8'));
  const { matchers } = read('server/functions-config-manifest').functions['/_middleware'];
  const matched = (path: string) =>
    matchers.some(({ regexp }: { regexp: string }) => new RegExp(regexp).test(path));
  // The proxy gives the 404 page its status.
  const paths = Object.keys(read('prerender-manifest').routes).filter(
    (path) => !path.endsWith('/404'),
  );
  const visited = paths.map((path) => path.replace(/^\/en(\/|$)/, '/'));
  expect(visited).toEqual(expect.arrayContaining(['/', '/contact', '/uk/login']));
  expect([...visited.filter(matched), matched('/dashboard')]).toEqual([true]);
});

test('none of better-auth’s own endpoints is served', async ({ request }) => {
  for (const path of ['get-session', 'magic-link/verify', 'sign-in/magic-link', 'sign-up/email']) {
    expect((await request.get(`/api/auth/${path}`)).status()).toBe(404);
  }
});
