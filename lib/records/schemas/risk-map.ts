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

const facts = ({ name, level, lat, lon, radiusKm }: RiskZone): string =>
  JSON.stringify([name.en, name.uk, level, lat, lon, radiusKm]);
const isAccountedFor = (zone: RiskZone): boolean =>
  zone.source !== null || defaultZones.some((other) => facts(other) === facts(zone));

export const riskZones = z
  .array(riskZone.refine(isAccountedFor, { path: ['source'], ...because('riskZones.source') }))
  .min(1)
  .max(zoneLimits.count)
  .superRefine((zones, context) => {
    const names = new Set<string>();
    for (const [index, { name }] of zones.entries()) {
      const path = [index, 'name', 'en'];
      if (names.has(name.en))
        context.addIssue({ code: 'custom', path, ...because('field.repeated') });
      names.add(name.en);
    }
  });

export const riskMap = z.object({ zones: riskZones, version: documentVersion });
export type RiskMap = z.infer<typeof riskMap>;
