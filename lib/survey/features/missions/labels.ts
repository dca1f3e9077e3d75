import { sql, type SQL } from 'drizzle-orm';
import { requireStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { missions } from '@/lib/db/schema/survey';
import type { KnownLabels } from '@/lib/records/schemas/mission';
import type { MissionLabel } from '@/lib/records/vocabulary';
import { readableBy } from '@/lib/survey/store/permissions';

const distinct = (label: MissionLabel): SQL<string[]> =>
  sql<string[]>`coalesce(json_agg(distinct ${missions[label]})
    filter (where ${missions[label]} is not null), '[]')`;

/** The clients, funders and regions of the missions that the actor may see, archived or not. */
export async function listLabels(actor: Actor): Promise<KnownLabels> {
  requireStaff(actor);
  const db = await database();
  const [known = { client: [], funder: [], region: [] }] = await db
    .select({ client: distinct('client'), funder: distinct('funder'), region: distinct('region') })
    .from(missions)
    .where(readableBy(actor));
  return known;
}
