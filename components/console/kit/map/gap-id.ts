import { sensors } from '@/lib/records/flight-vocabulary';
import type { ListedGap } from '@/lib/records/schemas/coverage';

export type GapName = Pick<ListedGap, 'zoneId' | 'sensor' | 'rank'>;

/** A gap is no record of its own, so the address names it by its zone, sensor and rank. */
export function gapId({ zoneId, sensor, rank }: GapName): string {
  return `G-${rank}-${sensor}-${zoneId}`;
}

export function readGapId(id = ''): GapName | null {
  const [, rank, name, zoneId] = /^G-([1-9]\d{0,8})-([a-z]+)-(Z-\d+)$/.exec(id) ?? [];
  const sensor = sensors.find((known) => known === name);
  return sensor && zoneId ? { zoneId, sensor, rank: Number(rank) } : null;
}
