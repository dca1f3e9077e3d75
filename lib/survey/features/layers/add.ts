import { createHash } from 'node:crypto';
import { and, eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { actorName, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { layers } from '@/lib/db/schema/layers';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { joinFiles, putFile, readRange, withLocalFile } from '@/lib/files';
import { importQuery } from '@/lib/formats/options';
import type { Locale } from '@/lib/i18n/routing';
import { inspectGeoTiff, prepareRaster } from '@/lib/imagery/raster';
import type { Outcome } from '@/lib/jobs/outcome';
import { queueJob, type JobRow } from '@/lib/jobs/queue';
import { formatId } from '@/lib/records/ids';
import { layerLimits } from '@/lib/records/layer-vocabulary';
import type { Layer } from '@/lib/records/schemas/layer';
import { uploadId } from '@/lib/records/schemas/upload';
import { changeMission } from '@/lib/survey/change';
import { requireOwnFlight } from '@/lib/survey/features/imports/stored';
import {
  receiveFile,
  type SentFile,
  type SizeLimit,
} from '@/lib/survey/features/uploads/sent-file';
import { recordHistory } from '@/lib/survey/store/history';
import { selectLayers } from '@/lib/survey/store/layers';
import { keepOriginal } from '@/lib/survey/store/originals';
import { requireMission } from '@/lib/survey/store/permissions';
import { getLayer } from './read';

/** A smaller one is prepared in a moment, and need not wait behind large jobs. */
const SMALL_PIXELS = 25e6;

const layerQuery = z.object({
  filename: importQuery.shape.filename,
  flight: z.string().optional().describe('The flight whose pictures it was made from.'),
  crs: importQuery.shape.crs.describe('For a file that is placed, but names no reference system.'),
  upload: uploadId,
});

const layerLimit: SizeLimit = {
  bytes: layerLimits.gigabytes * 2 ** 30,
  refusal: () => new AppError('too-large', { key: 'layers.tooLarge', values: layerLimits }),
};

/** Checks a GeoTIFF's header, and queues the job that prepares it. The same file gives the same layer. */
export async function addLayer(
  actor: Actor,
  missionId: string,
  query: unknown,
  request: Request,
  locale: Locale,
): Promise<Layer> {
  const mission = await requireMission(actor, missionId, 'change');
  const { filename, flight, upload, ...options } = parseInput(addLayer.query, query);
  if (flight) await requireOwnFlight(actor, mission, flight);
  const sent = await receiveFile(actor, request, upload, addLayer.limit);
  const source = {
    ...sent,
    read: (start: number, end: number) => readRange(sent.parts, start, end),
  };
  const raster = await inspectGeoTiff(source, mission, options);
  const fingerprint = createHash('sha256')
    .update(JSON.stringify([sent, raster.crs]))
    .digest('hex');

  const id = await changeMission(actor, mission, async (change) => {
    const { tx } = change;
    const flightId = flight ? (await requireOwnFlight(actor, mission, flight, tx)).id : null;
    const [same] = await selectLayers(
      tx,
      and(
        eq(layers.missionId, mission.id),
        eq(layers.fingerprint, fingerprint),
        flightId === null ? isNull(layers.flightId) : eq(layers.flightId, flightId),
      ),
    );
    if (same) return same.id;

    const jobId = await queueJob(tx, {
      ...{ kind: 'layer', missionId: mission.id, actor, subject: filename },
      ...{ input: sent, files: sent.parts, isLarge: raster.width * raster.height > SMALL_PIXELS },
    });
    const values = { missionId: mission.id, flightId, filename, fingerprint, raster, jobId };
    const [row] = await tx
      .insert(layers)
      .values({ ...values, createdBy: actorName(actor) })
      .returning({ id: layers.id });
    return row?.id ?? 0;
  });
  return getLayer(actor, formatId('layer', id), locale);
}
addLayer.query = layerQuery;
addLayer.limit = layerLimit;

/** The job. */
export async function prepareLayer(job: JobRow): Promise<Outcome> {
  const itsLayer = eq(layers.jobId, job.id);
  const [layer] = await selectLayers(await database(), itsLayer);
  if (!layer) throw new AppError('not-found');
  const file = await joinFiles((job.input as SentFile).parts);
  const { stored, index, footprint } = await withLocalFile(file, (path) =>
    prepareRaster(path, layer.raster, putFile),
  );

  await changeMission(job.actor as Actor, layer, async (change) => {
    const [row] = await change.tx
      .update(layers)
      .set({ jobId: null, pyramidSha256: stored.sha256, pyramidIndex: index, footprint })
      .where(itsLayer)
      .returning({ flightId: layers.flightId });
    if (!row) throw new AppError('not-found');
    const [flightId, { filename }] = [row.flightId ?? undefined, layer];
    await keepOriginal(change, { file, kind: 'layer', filename, flightId });
    const details = { id: formatId('layer', layer.id), filename };
    await recordHistory(change, { flightId, action: 'layer-added', details });
  });
  return { result: JSON.stringify({ id: formatId('layer', layer.id) }) };
}
