import { and, asc, eq, getTableColumns, sql } from 'drizzle-orm';
import type { Transaction } from '@/lib/db';
import { importRepeats, imports } from '@/lib/db/schema/imports';
import { detections, zones } from '@/lib/db/schema/survey';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { isAnyOf, recordSet } from '@/lib/survey/store/bulk';
import { personEdits, reportedPart } from '@/lib/survey/store/detections';
import type { DetectionRow } from '@/lib/survey/store/permissions';
import type { Stated } from '@/lib/survey/store/stated-values';
import type { ApiSource, LaterRow, Sourced } from './without-sources';

export type Kind = 'detection' | 'zone';

const apiSourceColumns = {
  id: detections.id,
  importId: detections.importId,
  flightId: detections.flightId,

  alsoReportedAs: detections.alsoReportedAs,
};

/** What the API has said of a detection. It has no `flightIds` if only files have reported it. */
function apiSourceOf(row: Pick<DetectionRow, keyof typeof apiSourceColumns>): ApiSource {
  return row.alsoReportedAs ?? { flightIds: row.importId === null ? [row.flightId] : [] };
}

export async function saveApiSources(
  tx: Transaction,
  sources: { id: number; source: ApiSource }[],
): Promise<void> {
  if (sources.length === 0) return;
  await tx.execute(sql`
    update detections set also_reported_as = s.source
    from ${recordSet(sources)} as s(id bigint, source json) where detections.id = s.id`);
}

/** Notes that the API repeated these detections, so that they outlast the undoing of their other sources. */
export async function noteAlsoReported(
  tx: Transaction,
  repeated: Map<number, ReportedDetection>,
  flightId: number | null,
): Promise<void> {
  if (repeated.size === 0) return;
  const found = await tx
    .select(apiSourceColumns)
    .from(detections)
    .where(isAnyOf(detections.id, [...repeated.keys()]));
  await saveApiSources(
    tx,
    found.flatMap((row) => {
      const { flightIds, values = { ...repeated.get(row.id) } } = apiSourceOf(row);
      if (flightIds.includes(flightId)) return [];
      return [{ id: row.id, source: { flightIds: [...flightIds, flightId], values } }];
    }),
  );
}

// Reads and writes where records came from.

type Own = Omit<Sourced, 'later'>;

async function readDetections(tx: Transaction, ids: number[]): Promise<Own[]> {
  const found = await tx
    .select({ ...getTableColumns(detections), edits: personEdits, ownersFlight: imports.flightId })
    .from(detections)
    .leftJoin(imports, eq(imports.id, detections.importId))
    .where(isAnyOf(detections.id, ids))
    .orderBy(asc(detections.id));
  return found.map((row) => ({
    id: row.id,
    owner: row.importId === null ? null : { importId: row.importId, flightId: row.ownersFlight },
    api: apiSourceOf(row),
    flightId: row.flightId,
    current: reportedPart({ ...row, attributes: row.attributes ?? {} }),
    first: row.asReported as Stated | null,
    edits: row.edits,
  }));
}

async function readZones(tx: Transaction, ids: number[]): Promise<Own[]> {
  const { id, name, attributes, importId, version } = zones;
  const found = await tx
    .select({ id, name, attributes, importId, version })
    .from(zones)
    .where(isAnyOf(zones.id, ids));
  return found.map((row) => ({
    id: row.id,
    owner: row.importId === null ? null : { importId: row.importId, flightId: null },
    api: { flightIds: row.importId === null ? [null] : [] },
    flightId: null,
    current: { name: row.name, attributes: row.attributes },
    first: null,
    edits: row.version - 1,
  }));
}

export async function readSources(tx: Transaction, kind: Kind, ids: number[]): Promise<Sourced[]> {
  const repeats = await tx
    .select({ ...getTableColumns(importRepeats), flightId: imports.flightId })
    .from(importRepeats)
    .innerJoin(imports, eq(imports.id, importRepeats.importId))
    .where(and(eq(importRepeats.kind, kind), isAnyOf(importRepeats.recordId, ids)))
    .orderBy(asc(importRepeats.importId));
  const later = new Map<number, LaterRow[]>(ids.map((id) => [id, []]));
  for (const row of repeats) later.get(row.recordId)?.push(row);

  const records = await (kind === 'detection' ? readDetections : readZones)(tx, ids);
  return records.map((record) => ({ ...record, later: later.get(record.id) ?? [] }));
}

/** Stores the records' sources. Their values and flights are the caller's to write, before this. */
export async function writeSources(tx: Transaction, kind: Kind, records: Sourced[]): Promise<void> {
  const ids = records.map(({ id }) => id);
  const later = records.flatMap(({ id, later: rows }) => rows.map((row) => ({ ...row, id })));
  await tx
    .delete(importRepeats)
    .where(and(eq(importRepeats.kind, kind), isAnyOf(importRepeats.recordId, ids)));
  await tx.execute(sql`
    insert into import_repeats (import_id, kind, record_id, reported, replaced, edits)
    select "importId", ${kind}::text, id, reported, replaced, edits
    from ${recordSet(later)} as r("importId" int, id bigint, reported json, replaced json, edits int)`);

  const own = records.map(({ id, owner, api, current, first }) => ({
    id,
    owner: owner?.importId,
    api,
    first: first === current ? null : first,
  }));
  const given = sql`${recordSet(own)} as r(id bigint, owner int, api json, first json)`;
  await tx.execute(
    kind === 'zone'
      ? sql`update zones set import_id = owner from ${given} where zones.id = r.id`
      : sql`update detections set import_id = owner, also_reported_as = api, as_reported = first
            from ${given} where detections.id = r.id`,
  );
}
