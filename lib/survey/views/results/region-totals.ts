import { Mutex } from 'async-mutex';
import { notInArray } from 'drizzle-orm';
import { database } from '@/lib/db';
import { regionTotals } from '@/lib/db/schema/results';
import { inThread } from '@/lib/jobs/threads';
import { processWide } from '@/lib/process-wide';
import type { Figures } from '@/lib/records/schemas/results';
import { siteChanged } from '@/lib/site/content';
import { publishedRegions } from '@/lib/site/content/our-work';

const adding = processWide('region-totals', () => new Mutex());

async function addUp(): Promise<void> {
  const db = await database();
  const regions = await publishedRegions(db);
  const outdated = regions.filter(({ revisions, totals }) => totals?.revisions !== revisions);
  if (outdated.length === 0) return;
  for (const { key, missionIds, revisions } of outdated) {
    const { surveyedHa, finds } = await inThread<Figures>({ name: 'totals', input: missionIds });
    const totals = { revisions, surveyedM2: surveyedHa * 10_000, finds };
    await db
      .insert(regionTotals)
      .values({ missions: key, ...totals })
      .onConflictDoUpdate({ target: regionTotals.missions, set: totals });
  }
  const keys = (await publishedRegions(db)).map(({ key }) => key);
  await db.delete(regionTotals).where(notInArray(regionTotals.missions, keys));
  await siteChanged();
}

/** Stores the public totals of each region whose missions have changed. With none, it is one small query. */
export async function addUpRegions(): Promise<void> {
  // One that is under way may have read too early, so this waits its turn.
  await adding.runExclusive(addUp);
}

/** For a timer, whose rounds must not pile up. */
export async function addUpRegionsIfIdle(): Promise<void> {
  if (!adding.isLocked()) await addUpRegions();
}
