import { actorName, type Actor } from '@/lib/access/actor';
import { copyRows, database, type CopyValue } from '@/lib/db';
import { imports } from '@/lib/db/schema/imports';
import { readSnapshot } from '@/lib/db/snapshot';
import type { StoredFile } from '@/lib/files';
import type { Position } from '@/lib/geo/position';
import { reportProgress } from '@/lib/progress';
import { formatId } from '@/lib/records/ids';
import type { ImportAnswer } from '@/lib/records/schemas/import';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { changeMission } from '@/lib/survey/change';
import { measureBoxesAhead, measureNewZonesAhead } from '@/lib/survey/derived/coverage-plan';
import { addDetections } from '@/lib/survey/derived/targets/arrivals';
import { categorise } from '@/lib/survey/features/detections/ordnance-types';
import { recordHistory } from '@/lib/survey/store/history';
import type { Idempotency } from '@/lib/survey/store/idempotency';
import { requireLayer } from '@/lib/survey/store/layers';
import { storeOutlines } from '@/lib/survey/store/marks';
import { keepOriginal } from '@/lib/survey/store/originals';
import { requireMission, type MissionRow } from '@/lib/survey/store/permissions';
import { storePhotos } from '@/lib/survey/store/photos';
import { noteImportedRows, resultsArrived } from '@/lib/survey/store/results';
import { rewrite, type Rewrite } from '@/lib/survey/store/sources/rewrite';
import { differingNames, pickValues, withValues } from '@/lib/survey/store/stated-values';
import type { Change } from '@/lib/survey/store/touched';
import { insertZones, type ReportedZone } from '@/lib/survey/store/zones';
import type { PhotoReport, RowPhoto } from './photos';
import { idsOfRows, planImport, type Plan, type Repeat, type Rows } from './plan';
import { requireOwnFlight } from './stored';
import { differencesOf, TYPES_LISTED, warningsOf, withZonesUnder } from './warnings';

/** A file that has been read, and checked against the mission's radius. */
interface ReadImport {
  filename: string;
  detections: ReportedDetection[];
  zones: ReportedZone[];
  /** Kept with the import as given. They may hold phrases. */
  skipped: unknown[];
  ignored: unknown[];
  rowPhotos?: RowPhoto[];
  /** For a detector's boxes: their layer, and the corners of each detection's box. */
  layerId?: number;
  outlines?: Position[][];
}

interface StoreOptions {
  dryRun?: boolean;
  flight?: string;
  correction?: boolean;
  idempotency?: Idempotency;
  /** The mission as it was when the file was checked against it. */
  area?: MissionRow;
  /** The file as it came, to be kept with the import. */
  original?: StoredFile;
}

type Outcome = Omit<
  ImportAnswer,
  'skipped' | 'skippedCount' | 'ignored' | 'layers' | 'preview' | keyof PhotoReport
>;

/** Whether a row says exactly what was first reported, so that its values need not be kept twice. */
function isAsFirstReported({ kind, row, stored }: Repeat): boolean {
  const first = stored.first ?? stored.current;
  return (
    kind === 'detection' &&
    (row.positionErrorM ?? null) === (first.positionErrorM ?? null) &&
    differingNames(row, first).length + differingNames(first, row).length === 0
  );
}

function* repeatRows(importId: number, plan: Plan, correction: boolean): Generator<CopyValue[]> {
  for (const repeat of plan.repeats) {
    const { kind, row, stored, differing } = repeat;
    yield [
      importId,
      kind,
      stored.id,
      isAsFirstReported(repeat) ? null : JSON.stringify(row),
      correction ? JSON.stringify(pickValues(stored.current, differing)) : null,
      correction ? stored.edits : null,
    ];
  }
}

async function takeValues(change: Change, { repeats }: Plan, filename: string): Promise<void> {
  for (const kind of ['detection', 'zone'] as const) {
    const rewrites = repeats
      .filter((repeat) => repeat.kind === kind && repeat.differing.length > 0)
      .map(({ row, stored, differing }): Rewrite => [
        stored.id,
        withValues(stored.current, pickValues(row, differing)),
      ]);
    await rewrite(change, kind, rewrites, { cause: 'file', filename });
  }
}

function countsOf(plan: Plan): Pick<Outcome, 'detections' | 'zones' | 'repeats'> {
  return {
    detections: plan.detections.length,
    zones: plan.zones.length,
    repeats: plan.repeats.length,
  };
}

async function carryOut(
  change: Change,
  { filename, skipped, ignored, rowPhotos = [], categorised, layerId, outlines }: ReadImport & Rows,
  plan: Plan,
  { flightId, correction }: { flightId: number | null; correction: boolean },
): Promise<number> {
  const { tx, actor, missionId } = change;
  const counts = countsOf(plan);
  const author = actorName(actor);
  const [row] = await tx
    .insert(imports)
    .values({ missionId, flightId, layerId, author, filename, skipped, ignored, ...counts })
    .returning({ id: imports.id });
  if (!row) throw new Error('The import was not inserted');

  await insertZones(change, plan.zones, row.id);
  const firstId =
    plan.detections.length > 0
      ? await addDetections(change, plan.detections, { importId: row.id, flightId })
      : 0;
  if (layerId && outlines && plan.detections.length > 0) {
    const fresh = new Set(plan.detections);
    const own = categorised.flatMap((one, index) =>
      fresh.has(one) ? [outlines[index] ?? []] : [],
    );
    await storeOutlines(tx, layerId, firstId, own);
  }
  if (rowPhotos.length > 0) {
    const ids = idsOfRows(plan, categorised, firstId);
    const photos = rowPhotos.map((photo) => ({ ...photo, detectionId: ids[photo.row] ?? 0 }));
    await storePhotos(change, photos, row.id);
  }
  if (plan.repeats.length > 0) {
    const target = 'import_repeats (import_id, kind, record_id, reported, replaced, edits)';
    await copyRows(tx, target, repeatRows(row.id, plan, correction));
  }
  if (correction) await takeValues(change, plan, filename);
  const details = { filename, ...counts, skipped: skipped.length };
  await recordHistory(change, { flightId: flightId ?? undefined, action: 'imported', details });
  if (flightId !== null) await resultsArrived(change, flightId);
  return row.id;
}

/** Adds what is new in a file, all or nothing. A dry run only says what would happen. */
export async function storeImport(
  actor: Actor,
  missionId: string,
  file: ReadImport,
  { dryRun = false, correction = false, flight, idempotency, area, original }: StoreOptions = {},
): Promise<Outcome> {
  const seen = await requireMission(actor, missionId, 'change');
  const chosen = flight ? await requireOwnFlight(actor, seen, flight) : null;
  // A file of zones alone, or one whose rows are all bad, is not a flight's result.
  // A file of no boxes is one: it says that nothing was found.
  const isResult =
    file.detections.length > 0 || (file.layerId !== undefined && file.skipped.length === 0);
  const { id: flightId = null, accuracyM = null } = (isResult && chosen) || {};
  const scope = { missionId: seen.id, flightId };
  const rowsOf = { missionId: seen.id, flightId: chosen?.id ?? null };
  const mayHoldHazards = file.detections.length > 0 || file.zones.length === 0;
  const { rows: categorised, types } = await categorise(file.detections);
  const rows = { ...file, categorised };
  const outcomeOf = (plan: Plan, id: string | null): Outcome => ({
    id,
    flightId: flightId === null ? null : formatId('flight', flightId),
    ...countsOf(plan),
    newSightings: plan.newSightings,
    ...differencesOf(plan, correction),
    unknownTypes: types.slice(0, TYPES_LISTED),
    unknownTypeCount: types.length,
  });

  reportProgress(0.6);
  // Comparing a large file takes seconds, so it is done before the mission is locked.
  const early = await readSnapshot(async () => {
    const db = await database();
    const { revision } = await requireMission(actor, missionId, 'change');
    const plan = await planImport(db, scope, rows, correction);
    return {
      revision,
      plan,
      warnings: dryRun ? await warningsOf(db, actor, scope, plan, accuracyM) : undefined,
    };
  });
  if (early.warnings) {
    const warnings =
      mayHoldHazards && file.skipped.length > 0
        ? await withZonesUnder(await database(), rowsOf, early.warnings)
        : early.warnings;
    return { ...outcomeOf(early.plan, null), warnings };
  }
  const cache = file.layerId
    ? await measureBoxesAhead({ id: file.layerId, ...scope })
    : await measureNewZonesAhead(seen.id, early.plan.zones);

  return changeMission(
    actor,
    area ?? seen,
    async (change) => {
      const mission = await requireMission(actor, missionId, 'change', change.tx);
      if (flight) await requireOwnFlight(actor, mission, flight, change.tx);
      if (file.layerId)
        await requireLayer(actor, formatId('layer', file.layerId), 'change', change.tx);
      const plan =
        mission.revision === early.revision
          ? early.plan
          : await planImport(change.tx, scope, rows, correction);
      const id = await carryOut(change, rows, plan, { flightId, correction });
      const about = { kind: 'import', filename: file.filename, importId: id } as const;
      if (original) await keepOriginal(change, { ...about, file: original });
      if (mayHoldHazards) await noteImportedRows(change, id, rowsOf.flightId);
      return outcomeOf(plan, formatId('import', id));
    },
    { idempotency, cache },
  );
}
