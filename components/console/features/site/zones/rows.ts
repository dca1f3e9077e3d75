import type { Locale } from '@/lib/i18n/routing';
import type { RiskZone } from '@/lib/site/risk-zones';
import type { Level } from '@/lib/site/zones';

export type TextField =
  `name.${Locale}` | `source.${Locale | 'date' | 'url'}` | 'lat' | 'lon' | 'radiusKm';

/** A zone as it is typed, with each field named as a refusal names it. */
export type Row = Record<TextField, string> & { level: Level };

/** By the key of each zone that was touched, so that a colleague's changes to the others stand. Null removes it. */
export type ZoneChanges = Record<string, Row | null>;

export interface Entry {
  key: string;
  row: Row;
  saved?: Row;
  isRemoved?: boolean;
}

export function toRow({ name, level, lat, lon, radiusKm, source }: Partial<RiskZone>): Row {
  return {
    'name.en': name?.en ?? '',
    'name.uk': name?.uk ?? '',
    // A new zone begins at the worst, so that a forgotten level never understates it.
    level: level ?? 'high',
    lat: String(lat ?? ''),
    lon: String(lon ?? ''),
    radiusKm: String(radiusKm ?? ''),
    'source.en': source?.en ?? '',
    'source.uk': source?.uk ?? '',
    'source.date': source?.date ?? '',
    'source.url': source?.url ?? '',
  };
}

/** The saved zones with the changes on top, and then the new ones. */
export function entriesOf(zones: RiskZone[], changes: ZoneChanges): Entry[] {
  const stored = zones.map((zone) => {
    const [key, saved] = [`zone:${zone.name.en}`, toRow(zone)];
    return { key, saved, row: changes[key] ?? saved, isRemoved: changes[key] === null };
  });
  const added = Object.entries(changes).flatMap(([key, row]) =>
    row && !stored.some((entry) => entry.key === key) ? { key, row } : [],
  );
  return [...stored, ...added];
}

const toNumber = (typed: string): number => (typed.trim() ? Number(typed.replace(',', '.')) : NaN);

function toZone(row: Row): RiskZone {
  const source = {
    en: row['source.en'],
    uk: row['source.uk'],
    date: row['source.date'],
    url: row['source.url'].trim() || undefined,
  };
  return {
    name: { en: row['name.en'], uk: row['name.uk'] },
    level: row.level,
    lat: toNumber(row.lat),
    lon: toNumber(row.lon),
    radiusKm: toNumber(row.radiusKm),
    source: Object.values(source).some(Boolean) ? source : null,
  };
}

export function zonesWith(zones: RiskZone[], changes: ZoneChanges): RiskZone[] {
  return entriesOf(zones, changes).flatMap(({ row, isRemoved }) => (isRemoved ? [] : toZone(row)));
}
