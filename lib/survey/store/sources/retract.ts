import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import { rows, type Transaction } from '@/lib/db';
import { detections, zones } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import { inBatches, isAnyOf } from '@/lib/survey/store/bulk';
import type { FileCause } from '@/lib/survey/store/corrections';
import { eraseDetections, setFlight, workedOn } from '@/lib/survey/store/detections';
import { retractPhotos } from '@/lib/survey/store/photos';
import type { Change } from '@/lib/survey/store/touched';
import { eraseZones } from '@/lib/survey/store/zones';
import { rewrite, type Rewrite } from './rewrite';
import { readSources, writeSources, type Kind } from './sources';
import { withoutSources, type Sourced, type Undone } from './without-sources';

const BATCH = 2000;

interface Retraction extends Undone {
  missionId: number;
  /** The file or flight, for the history. */
  name: string;
}

interface Retracted {
  erased: number;
  /** Added by an undone source, but reported by another too. */
  kept: number;
  /** If any were, the work is unfinished and the caller must refuse the whole change. */
  workedOn: number;
}

/** The records that the undone sources added. */
function addedBy(kind: Kind, { missionId, importIds, flightId }: Retraction): SQL {
  if (kind === 'zone') return isAnyOf(zones.importId, importIds);
  const inFlight = flightId === undefined ? undefined : sql`${detections.flightId} = ${flightId}`;
  return sql`${detections.missionId} = ${missionId} and ${or(isAnyOf(detections.importId, importIds), inFlight)}`;
}

/** The records that have an undone source and another one. */
async function sharedIds({ tx }: Change, kind: Kind, undone: Retraction): Promise<number[]> {
  const table = kind === 'zone' ? zones : detections;
  const viaApi = kind === 'zone' ? sql`false` : sql`also_reported_as is not null`;
  const found = await rows<{ id: number }>(
    tx,
    sql`select record_id::float8 as id from import_repeats
        where kind = ${kind} and ${isAnyOf(sql`import_id`, undone.importIds)}
        union
        select id::float8 from ${table}
        where ${addedBy(kind, undone)}
          and (${viaApi} or exists (select from import_repeats where kind = ${kind} and record_id = ${table.id}))
        order by id`,
  );
  return found.map(({ id }) => id);
}

/** Settles records that have other sources too, and returns how many were worked on. */
async function settle(
  change: Change,
  kind: Kind,
  ids: number[],
  undone: Retraction,
): Promise<number> {
  const kept: Sourced[] = [];
  const rewrites: Rewrite[] = [];
  const leavingFlight: number[] = [];
  let refused = 0;
  for (const before of await readSources(change.tx, kind, ids)) {
    const after = withoutSources(before, undone);
    if (after === 'worked-on') refused++;
    if (after === 'worked-on' || after === null) continue;
    kept.push(after);
    if (JSON.stringify(after.current) !== JSON.stringify(before.current))
      rewrites.push([after.id, after.current]);
    if (after.flightId !== before.flightId) leavingFlight.push(after.id);
  }
  const cause: FileCause = { cause: 'undo', filename: undone.name };
  await rewrite(change, kind, rewrites, cause);
  await setFlight(change, leavingFlight, null);
  await writeSources(change.tx, kind, kept);
  return refused;
}

/** Leaves the mission's detections, or its zones, as if the undone sources had never reported them. */
export async function retract(change: Change, kind: Kind, undone: Retraction): Promise<Retracted> {
  const { tx } = change;
  const table = kind === 'zone' ? zones : detections;
  const added = addedBy(kind, undone);
  const touched = kind === 'zone' ? sql`${zones.version} > 1` : workedOn;
  let refused = await tx.$count(table, and(added, touched));
  if (refused > 0) return { erased: 0, kept: 0, workedOn: refused };

  const before = await tx.$count(table, added);
  for (const ids of inBatches(await sharedIds(change, kind, undone), BATCH))
    refused += await settle(change, kind, ids, undone);
  if (refused > 0) return { erased: 0, kept: 0, workedOn: refused };

  // What was kept now has another owner or no flight, so `added` is what nothing else reported.
  const erased = await tx.$count(table, added);
  await tx.execute(
    sql`delete from import_repeats where kind = ${kind} and ${isAnyOf(sql`import_id`, undone.importIds)}`,
  );
  change.touched.hasRetractedRows = true;
  if (kind === 'zone') await eraseZones(change, added);
  else {
    await requireTargetsUntouched(tx, added);
    await eraseDetections(change, added);
    await retractPhotos(tx, undone.missionId, undone.importIds);
  }
  return { erased, kept: before - erased, workedOn: 0 };
}

/** Call it before taking detections away. */
async function requireTargetsUntouched(tx: Transaction, which: SQL): Promise<void> {
  const theirs = tx.select({ id: detections.targetId }).from(detections).where(which);
  const count = await tx.$count(
    targets,
    and(inArray(targets.id, theirs), eq(targets.workedOn, true)),
  );
  if (count > 0) throw new AppError('conflict', { key: 'targets.workedOn', values: { count } });
}
