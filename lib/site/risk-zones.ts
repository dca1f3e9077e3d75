import { catalogues } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { shown } from '@/lib/shown';
import type { Zone } from './zones';

/** A zone of the public map, as an admin edits it. */
export interface RiskZone extends Omit<Zone, 'id'> {
  name: Record<Locale, string>;
  /** Null only for a default zone. */
  source: (Record<Locale, string> & { date: string; url?: string }) | null;
}

/** Set only while an admin's preview is rendered. */
export const previewedZones = shown<RiskZone[]>('zones');

/** Centred on regional capitals, and taken from no survey or publication. An id is a key of `riskMapping.regions`. */
export const illustrativeZones = [
  { id: 'kharkiv', level: 'high', radiusKm: 45, lat: 49.9935, lon: 36.2304 },
  { id: 'kherson', level: 'high', radiusKm: 50, lat: 46.6354, lon: 32.6169 },
  { id: 'donetsk', level: 'high', radiusKm: 55, lat: 48.0159, lon: 37.8028 },
  { id: 'luhansk', level: 'high', radiusKm: 50, lat: 48.574, lon: 39.3078 },
  { id: 'zaporizhzhia', level: 'mediumHigh', radiusKm: 45, lat: 47.8388, lon: 35.1396 },
  { id: 'mykolaiv', level: 'mediumHigh', radiusKm: 40, lat: 46.975, lon: 31.9946 },
  { id: 'sumy', level: 'medium', radiusKm: 35, lat: 50.9077, lon: 34.7981 },
  { id: 'chernihiv', level: 'medium', radiusKm: 35, lat: 51.4982, lon: 31.2893 },
  { id: 'kyiv', level: 'lowMedium', radiusKm: 30, lat: 50.4501, lon: 30.5234 },
  { id: 'odesa', level: 'lowMedium', radiusKm: 30, lat: 46.4825, lon: 30.7233 },
  { id: 'dnipropetrovsk', level: 'lowMedium', radiusKm: 30, lat: 48.4647, lon: 35.0462 },
] as const satisfies readonly Zone[];

/** What the public map shows until an admin changes it. */
export const defaultZones: RiskZone[] = illustrativeZones.map(({ id, ...zone }) => ({
  name: {
    en: catalogues.en.riskMapping.regions[id],
    uk: catalogues.uk.riskMapping.regions[id],
  },
  ...zone,
  source: null,
}));
