'use client';

import { useEffect } from 'react';

/** Puts a line at the foot of every printed page. A page's margins read only the root's properties. */
export function PageFooter({ text }: { text: string }): null {
  useEffect(() => {
    const { style } = document.documentElement;
    style.setProperty('--report-footer', JSON.stringify(text));
    return () => void style.removeProperty('--report-footer');
  }, [text]);
  return null;
}
