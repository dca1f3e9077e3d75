'use client';

import { useEffect } from 'react';

/** One prerendered page serves every bad address, so only the browser knows which it was. */
export function LogMissingPath(): null {
  useEffect(() => {
    console.error('404: there is no page at', window.location.pathname);
  }, []);
  return null;
}
