import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { defaultZones, type RiskZone } from '@/lib/site/risk-zones';
import { levelNames, zoneLimits } from '@/lib/site/zones';
import { documentVersion } from './site';
import { text } from './values';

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

const isAccountedFor = (zone: RiskZone): boolean =>
  zone.source !== null || defaultZones.some((other) => isDeepStrictEqual(other, zone));

const zones = z
  .array(riskZone.refine(isAccountedFor, { path: ['source'], ...because('riskZones.source') }))
  .min(1)
  .max(zoneLimits.count);

export const riskMap = z.object({ zones, version: documentVersion });
export type RiskMap = z.infer<typeof riskMap>;
