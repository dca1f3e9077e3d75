import { createHash } from 'node:crypto';
import { and, eq, isNull, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { actorName, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { layers } from '@/lib/db/schema/layers';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { joinFiles, putFile, readRange, withLocalFile, type StoredFile } from '@/lib/files';
import { importQuery } from '@/lib/formats/options';
import type { Locale } from '@/lib/i18n/routing';
import { inspectGeoTiff, prepareRaster, type Raster } from '@/lib/imagery/raster';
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
import type { Change } from '@/lib/survey/store/touched';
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

type Prepared = Awaited<ReturnType<typeof prepareRaster<StoredFile>>> & { file: StoredFile };

async function prepare({ parts }: SentFile, raster: Raster): Promise<Prepared> {
  const file = await joinFiles(parts);
  return { file, ...(await withLocalFile(file, (path) => prepareRaster(path, raster, putFile))) };
}

async function makeReady(change: Change, which: SQL, prepared: Prepared): Promise<void> {
  const { file, stored, index, footprint } = prepared;
  const [row] = await change.tx
    .update(layers)
    .set({ jobId: null, pyramidSha256: stored.sha256, pyramidIndex: index, footprint })
    .where(which)
    .returning({ id: layers.id, flightId: layers.flightId, filename: layers.filename });
  if (!row) throw new AppError('not-found');
  const [flightId, { filename }] = [row.flightId ?? undefined, row];
  await keepOriginal(change, { file, kind: 'layer', filename, flightId });
  const details = { id: formatId('layer', row.id), filename };
  await recordHistory(change, { flightId, action: 'layer-added', details });
}

/**
 * Checks a GeoTIFF's header, and queues the job that prepares it. The same file gives the same layer.
 * `atOnce` prepares it here instead, for a caller that is in a thread and knows the file to be small.
 */
export async function addLayer(
  actor: Actor,
  missionId: string,
  query: unknown,
  request: Request,
  locale: Locale,
  { atOnce = false } = {},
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
  const prepared = atOnce ? await prepare(sent, raster) : undefined;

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

    const jobId = prepared
      ? null
      : await queueJob(tx, {
          ...{ kind: 'layer', missionId: mission.id, actor, subject: filename },
          ...{
            input: sent,
            files: sent.parts,
            isLarge: raster.width * raster.height > SMALL_PIXELS,
          },
        });
    const values = { missionId: mission.id, flightId, filename, fingerprint, raster, jobId };
    const [row] = await tx
      .insert(layers)
      .values({ ...values, createdBy: actorName(actor) })
      .returning({ id: layers.id });
    if (row && prepared) await makeReady(change, eq(layers.id, row.id), prepared);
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
  const prepared = await prepare(job.input as SentFile, layer.raster);
  await changeMission(job.actor as Actor, layer, (change) => makeReady(change, itsLayer, prepared));
  return { result: JSON.stringify({ id: formatId('layer', layer.id) }) };
}
