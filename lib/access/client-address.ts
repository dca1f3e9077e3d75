import { isIP } from 'node:net';
import { settings } from '@/lib/settings';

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
