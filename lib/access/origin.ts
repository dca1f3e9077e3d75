import { isIP } from 'node:net';
import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';

/**
 * Refuses a request that a browser made for a page of another origin. Browsers always say where
 * a change comes from, so one with neither header is from a program, which holds its own cookie.
 */
export function requireSameOrigin(request: Request): void {
  const { siteUrl } = settings();
  const origin = request.headers.get('origin');
  const site = request.headers.get('sec-fetch-site');
  const foreign = origin ? origin !== siteUrl : site === 'cross-site' || site === 'same-site';
  if (foreign) throw new AppError('cross-origin', { values: { siteUrl } });
}

/** One subscriber holds a whole /64, and could otherwise change address with every request. */
function ipv6Network(address: string): string {
  const canonical = new URL(`http://[${address.replace(/%.*/, '')}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split('::').map((part) => (part ? part.split(':') : []));
  const zeros = Array<string>(8 - head.length - tail.length).fill('0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}

/** The visitor's address from the one trusted header, or `null` when it is not known. */
export function clientAddress(headers: Headers): string | null {
  const { clientIpHeader } = settings();
  // In a list, only the last entry was written by our own proxy.
  const entry = clientIpHeader && headers.get(clientIpHeader)?.split(',').at(-1)?.trim();
  if (!entry) return null;
  const address = entry
    .replace(/^\[(.+)\](:\d+)?$/, '$1')
    .replace(/^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+)(:\d+)?$/i, '$1');
  if (isIP(address) === 6) return ipv6Network(address);
  return isIP(address) === 4 ? address : null;
}
