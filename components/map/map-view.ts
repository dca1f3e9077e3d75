import type { Messages } from '@/lib/i18n/catalogues';
import type { Level, Zone } from '@/lib/site/zones';

/** A zone with its words already in the reader's language. */
export interface NamedZone extends Zone {
  name: string;
  radius: string;
  centre: string;
}

/** All that the browser needs to draw the public map. */
export interface MapView {
  zones: NamedZone[];
  tileUrl: string | null;
  text: Messages['riskMapping']['map'];
  levelNames: Record<Level, string>;
  placeNames: Record<string, string>;
}

/** What the map should frame: one zone, or all of them. Each request is a new object. */
export interface Framing {
  zone: NamedZone | null;
}
