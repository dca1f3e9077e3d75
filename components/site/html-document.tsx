import cyrillic from '@fontsource-variable/ibm-plex-sans/files/ibm-plex-sans-cyrillic-wght-normal.woff2';
import latin from '@fontsource-variable/ibm-plex-sans/files/ibm-plex-sans-latin-wght-normal.woff2';
import type { ReactElement, ReactNode } from 'react';
import { preload } from 'react-dom';
import type { Locale } from '@/lib/i18n/routing';

const fonts: Record<Locale, string[]> = { en: [latin], uk: [latin, cyrillic] };

/** A font that is not there for the first paint is never used, so each is asked for early. */
export function preloadFonts(locale: Locale): void {
  for (const font of fonts[locale])
    preload(font, { as: 'font', type: 'font/woff2', crossOrigin: '' });
}

export function HtmlDocument({
  locale,
  children,
}: {
  locale: Locale;
  children: ReactNode;
}): ReactElement {
  preloadFonts(locale);
  return (
    <html lang={locale}>
      <body>{children}</body>
    </html>
  );
}
