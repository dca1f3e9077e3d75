import { useSearchParams } from 'next/navigation';
import { useEffect, useRef, useState } from 'react';

/** Safari throws when a page writes its address more than 100 times in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** Parameters to set. An empty or undefined one is taken out, and those not named stay. */
export type AddressChange = Record<string, string | undefined>;

export interface Address {
  get: (name: string) => string | undefined;
  href: (change: AddressChange) => string;
  /** `replace` makes no step for Back, as when arrow keys run down a list. */
  go: (change: AddressChange, options?: { replace?: boolean }) => void;
}

/** The page's query string. It changes at once and asks the server nothing, so it works offline. */
export function useAddress(): Address {
  const written = useSearchParams().toString();
  // Next.js reports a new address a moment late, and the next key must not act on the old one.
  const [ahead, setAhead] = useState<string | null>(null);
  if (ahead === written) setAhead(null);
  const query = ahead ?? written;
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const writtenAt = useRef(0);

  useEffect(() => {
    const drop = (): void => {
      clearTimeout(timer.current);
      setAhead(null);
    };
    window.addEventListener('popstate', drop);
    return () => {
      window.removeEventListener('popstate', drop);
      drop();
    };
  }, []);

  function changed(change: AddressChange): string {
    const parameters = new URLSearchParams(query);
    for (const [name, value] of Object.entries(change))
      if (value) parameters.set(name, value);
      else parameters.delete(name);
    return parameters.toString();
  }

  const go: Address['go'] = (change, { replace = false } = {}) => {
    const next = changed(change);
    if (next === query) return;
    setAhead(next);
    clearTimeout(timer.current);
    const url = window.location.pathname + (next && `?${next}`);
    const write = (): void => {
      writtenAt.current = Date.now();
      window.history[replace ? 'replaceState' : 'pushState'](null, '', url);
    };
    const wait = writtenAt.current + WRITE_EVERY_MS - Date.now();
    if (replace && wait > 0) timer.current = setTimeout(write, wait);
    else write();
  };

  const parameters = new URLSearchParams(query);
  return { get: (name) => parameters.get(name) || undefined, href: (c) => `?${changed(c)}`, go };
}
