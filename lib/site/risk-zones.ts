import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { catalogues } from '@/lib/i18n/catalogues';
import { text } from '@/lib/records/schemas/values';
import { levelNames, zoneLimits, type Zone } from './zones';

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

const CALLS_LAND_SAFE =
  /(?<!\p{L})(safe|clear|cleared|demined|mine.free)(?!\p{L})|(?<!\p{L})(безпечн|очищен|розмінован[аіео])/iu;
/** Somewhere it is already tomorrow. */
const DAY_MS = 86_400_000;

const { lat, lon, radiusKm } = zoneLimits;
const name = text(zoneLimits.name)
  .min(1)
  .refine((words) => !CALLS_LAND_SAFE.test(words), because('riskZones.safe'));
const sourceName = text(zoneLimits.source).min(1);

const riskZone = z.strictObject({
  name: z.strictObject({ en: name, uk: name }),
  level: z.enum(levelNames),
  lat: z.number().min(lat.min).max(lat.max),
  lon: z.number().min(lon.min).max(lon.max),
  radiusKm: z.number().min(radiusKm.min).max(radiusKm.max),
  source: z
    .strictObject({
      en: sourceName,
      uk: sourceName,
      date: z.iso
        .date()
        .refine((day) => !(Date.parse(day) > Date.now() + DAY_MS), because('riskZones.future')),
      url: z
        .url({ protocol: /^https?$/ })
        .pipe(text(zoneLimits.url))
        .optional(),
    })
    .nullable()
    .describe('Null only for one of the default zones, unchanged.'),
});
export type RiskZone = z.infer<typeof riskZone>;

const isAccountedFor = (zone: RiskZone): boolean =>
  zone.source !== null || defaultZones.some((other) => isDeepStrictEqual(other, zone));

export const riskZones = z
  .array(riskZone.refine(isAccountedFor, { path: ['source'], ...because('riskZones.source') }))
  .min(1)
  .max(zoneLimits.count);
