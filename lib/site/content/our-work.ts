// What the public may know of the company's missions. Nothing but `RegionWork` leaves this file for a page.
import { createHash } from 'node:crypto';
import { and, eq, isNotNull, sql } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { regionTotals } from '@/lib/db/schema/results';
import { missions } from '@/lib/db/schema/survey';
import { groupBy } from '@/lib/group-by';
import { labelKey, LEAST_PUBLISHED } from '@/lib/records/vocabulary';

export interface RegionWork {
  region: string;
  missions: number;
  /** Measured from tracks and mosaics, and rounded down to a tenth. */
  surveyedHa: number;
  finds: number;
}

const isPublished = and(
  isNotNull(missions.publishedAt),
  isNotNull(missions.region),
  eq(missions.status, 'COMPLETE'),
  eq(missions.example, false),
);

interface PublishedRegion {
  name: string;
  missionIds: number[];
  /** With `revisions`, as in `regionTotals`. */
  key: string;
  revisions: number;
  /** Only totals of exactly these missions. They may predate the latest change to one. */
  totals?: typeof regionTotals.$inferSelect;
}

/** The regions that have enough published missions to be shown. */
export async function publishedRegions(db: Database): Promise<PublishedRegion[]> {
  const { id, region, revision } = missions;
  const found = await db
    .select({ id, region, revision })
    .from(missions)
    .where(isPublished)
    .orderBy(id);
  const regions = [...groupBy(found, (mission) => labelKey(mission.region)).values()].filter(
    (own) => own.length >= LEAST_PUBLISHED,
  );
  const stored = regions.length > 0 ? await db.select().from(regionTotals) : [];
  const byKey = new Map(stored.map((row) => [row.missions, row]));
  return regions.map((own) => {
    const missionIds = own.map((mission) => mission.id);
    const key = createHash('sha256').update(missionIds.join()).digest('base64');
    const revisions = own.reduce((sum, mission) => sum + mission.revision, 0);
    return { name: own[0]?.region ?? '', missionIds, key, revisions, totals: byKey.get(key) };
  });
}

/** A region that has just gained or lost a mission is left out until `addUpRegions` has run. */
export async function loadOurWork(db: Database): Promise<RegionWork[]> {
  return (await publishedRegions(db))
    .flatMap(({ name: region, missionIds, totals }) => {
      if (!totals) return [];
      const surveyedHa = Math.floor(Math.round(totals.surveyedM2) / 1000) / 10;
      return { region, missions: missionIds.length, surveyedHa, finds: totals.finds };
    })
    .sort((a, b) => a.region.localeCompare(b.region, 'uk'));
}

export const ourWorkMark = sql`select
  (select md5(string_agg(id || ' ' || region, ',' order by id)) from ${missions} where ${isPublished}) as published,
  (select md5(string_agg(missions || revisions, ',' order by missions)) from ${regionTotals}) as totals`;
