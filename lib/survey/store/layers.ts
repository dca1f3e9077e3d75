import { and, asc, eq, isNotNull, isNull, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database, type Database, type Transaction } from '@/lib/db';
import { files } from '@/lib/db/schema/files';
import { layers } from '@/lib/db/schema/layers';
import { AppError } from '@/lib/errors/app-error';
import { readRange } from '@/lib/files';
import type { Position } from '@/lib/geo/position';
import { drawGround, type Drawn, type Pyramid } from '@/lib/imagery/raster';
import { formatId, idNumber } from '@/lib/records/ids';
import { pictureSideM } from '@/lib/records/layer-vocabulary';
import { seesProposals } from './magnetic-runs';
import { requireMission, type Right } from './permissions';

/** All but the footprint, which may be large. */
const { id, missionId, flightId, filename, raster, jobId, pyramidSha256, pyramidIndex } = layers;
const { waiver, anomalyMap, createdAt, createdBy } = layers;
export const layerColumns = {
  ...{ id, missionId, flightId, filename, raster, jobId, pyramidSha256, pyramidIndex },
  ...{ waiver, anomalyMap, createdAt, createdBy },
};

export type LayerRow = Pick<typeof layers.$inferSelect, keyof typeof layerColumns> & {
  pyramidBytes: number | null;
};

/** Oldest first. */
export function selectLayers(db: Database, which: SQL | undefined): Promise<LayerRow[]> {
  return db
    .select({ ...layerColumns, pyramidBytes: files.sizeBytes })
    .from(layers)
    .leftJoin(files, eq(files.sha256, pyramidSha256))
    .where(which)
    .orderBy(asc(id));
}

/** The pictures of the ground. Anomaly maps are left out. */
export function readyLayersOf(db: Database, mission: number): Promise<LayerRow[]> {
  return selectLayers(
    db,
    and(eq(missionId, mission), isNotNull(pyramidSha256), isNull(anomalyMap)),
  );
}

/** A layer is guarded as its mission is. */
export async function requireLayer(
  actor: Actor,
  layerId: string,
  right: Right,
  tx?: Transaction,
): Promise<LayerRow> {
  const [row] = await selectLayers(tx ?? (await database()), eq(id, idNumber('layer', layerId)));
  if (!row) throw new AppError('not-found');
  await requireMission(actor, formatId('mission', row.missionId), right, tx);
  if (row.anomalyMap === 'proposed' && !seesProposals(actor)) throw new AppError('not-found');
  return row;
}

/** An anomaly map shows no ground, so it takes no boxes and covers nothing. */
export function assertPicture(row: LayerRow): void {
  if (!row.anomalyMap) return;
  const values = { layer: formatId('layer', row.id) };
  throw new AppError('invalid', { key: 'runs.anomalyMap', values });
}

/** Refuses a layer that is not prepared yet. */
export function pyramidOf(row: LayerRow): Pyramid {
  const { pyramidSha256: sha256, pyramidIndex: index, pyramidBytes: sizeBytes } = row;
  if (!sha256 || !index || !sizeBytes) throw new AppError('conflict', { key: 'layers.notReady' });
  const source = {
    sizeBytes,
    read: (start: number, end: number) => readRange([{ sha256, sizeBytes }], start, end),
  };
  return { key: sha256, raster: row.raster, index, source };
}

const MOST_PIXELS = { full: 1024, thumbnail: 256 };

/** The few metres round a target, the same for every layer. Null if the layer shows none of them. */
export function targetPicture(
  layer: LayerRow,
  { lat, lon, searchRadiusM }: Position & { searchRadiusM: number },
  size: keyof typeof MOST_PIXELS,
): Promise<Drawn | null> {
  const sideM = pictureSideM(searchRadiusM);
  return drawGround(pyramidOf(layer), {
    centre: { lat, lon },
    sideM,
    mostPixels: MOST_PIXELS[size],
  });
}

/** No cache keeps it, since it shows where hazards lie. The caller has checked the actor. */
export function drawnResponse(drawn: Drawn | null): Response {
  if (!drawn) throw new AppError('not-found', { key: 'layers.noPixels' });
  const headers = { 'content-type': drawn.contentType, 'cache-control': 'private, no-store' };
  return new Response(drawn.bytes, { headers });
}
