import { eq, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { jobs } from '@/lib/db/schema/jobs';
import { layers } from '@/lib/db/schema/layers';
import { readSnapshot } from '@/lib/db/snapshot';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import type { Locale } from '@/lib/i18n/routing';
import { drawTile } from '@/lib/imagery/raster';
import { formatId } from '@/lib/records/ids';
import { MAX_TILE_ZOOM } from '@/lib/records/layer-vocabulary';
import { groundPictureQuery, type Layer } from '@/lib/records/schemas/layer';
import { nudgeJobs } from '@/lib/survey/features/jobs/jobs';
import {
  drawnResponse,
  pyramidOf,
  requireLayer,
  selectLayers,
  targetPicture,
} from '@/lib/survey/store/layers';
import { seesProposals } from '@/lib/survey/store/magnetic-runs';
import { requireMission, requireTarget } from '@/lib/survey/store/permissions';

/** The caller has checked the actor. */
export async function describeLayers(which: SQL, locale: Locale): Promise<Layer[]> {
  const [found, extras] = await readSnapshot(async () => {
    const db = await database();
    const rows = await selectLayers(db, which);
    const { state, progress, failure, endedAt } = jobs;
    const joined = await db
      .select({ sensor: flights.sensor, job: { state, progress, failure, endedAt } })
      .from(layers)
      .leftJoin(flights, eq(flights.id, layers.flightId))
      .leftJoin(jobs, eq(jobs.id, layers.jobId))
      .where(which)
      .orderBy(layers.id);
    return [rows, joined];
  });
  nudgeJobs(extras.flatMap(({ job }) => job ?? []));

  return found.map(({ raster, ...row }, index) => {
    const { sensor = null, job } = extras[index] ?? {};
    const { kind, width, height, pixelM, crs, bounds } = raster;
    return {
      id: formatId('layer', row.id),
      state: job?.state ?? 'READY',
      progress: job?.progress ?? 1,
      error: job?.failure?.[locale],
      missionId: formatId('mission', row.missionId),
      flightId: row.flightId === null ? null : formatId('flight', row.flightId),
      ...{ sensor, jobId: row.jobId, filename: row.filename },
      ...{ kind, width, height, pixelM, crs, bounds },
      ...(row.anomalyMap && { isAnomalyMap: true as const }),
      scale: row.pyramidIndex?.scale ?? null,
      waiver: row.waiver,
      createdAt: row.createdAt.toISOString(),
      createdBy: row.createdBy,
    };
  });
}

export async function listLayers(
  actor: Actor,
  missionId: string,
  locale: Locale,
): Promise<Layer[]> {
  const { id } = await requireMission(actor, missionId, 'read');
  const seen = seesProposals(actor) ? sql`true` : sql`anomaly_map is distinct from 'proposed'`;
  return describeLayers(sql`${layers.missionId} = ${id} and ${seen}`, locale);
}

export async function getLayer(actor: Actor, id: string, locale: Locale): Promise<Layer> {
  const row = await requireLayer(actor, id, 'read');
  const [layer] = await describeLayers(eq(layers.id, row.id), locale);
  if (!layer) throw new AppError('not-found');
  return layer;
}

export async function layerTile(
  actor: Actor,
  { id, ...tile }: Record<'id' | 'z' | 'x' | 'y', string>,
): Promise<Response> {
  const layer = await requireLayer(actor, id, 'read');
  const [z = 0, x = 0, y = 0] = [tile.z, tile.x, tile.y].map((text) =>
    /^\d+$/.test(text) ? Number(text) : Infinity,
  );
  if (z > MAX_TILE_ZOOM || Math.max(x, y) >= 2 ** z) throw new AppError('not-found');
  return drawnResponse(await drawTile(pyramidOf(layer), z, x, y));
}

export async function getTargetPicture(
  actor: Actor,
  targetId: string,
  layerId: string,
  query: unknown,
): Promise<Response> {
  const target = await requireTarget(actor, targetId, 'read');
  const layer = await requireLayer(actor, layerId, 'read');
  const { size } = parseInput(getTargetPicture.query, query);
  return drawnResponse(await targetPicture(layer, target, size));
}
getTargetPicture.query = groundPictureQuery;
