import { randomUUID } from 'node:crypto';
import { database } from '@/lib/db';
import { layers } from '@/lib/db/schema/layers';
import { boundsOf, type Shape } from '@/lib/geo/shape';
import { formatId, idNumber } from '@/lib/records/ids';
import { storeImport } from '@/lib/survey/features/imports/store';

/** A layer with a footprint and no pixels. `importBoxes` stores a detector's results for it. */
export async function plantLayer(
  actor,
  mission: string,
  footprint: Shape,
  { flight, pixelM = 0.02 },
) {
  const size = { width: 100, height: 100, pixelM, bounds: boundsOf(footprint) };
  const [{ id }] = await (
    await database()
  )
    .insert(layers)
    .values({
      missionId: idNumber('mission', mission),
      flightId: flight ? idNumber('flight', flight) : null,
      raster: { kind: 'colour', crs: 'EPSG:4326', positionErrorM: null, ...size },
      ...{ filename: 'mosaic.tif', fingerprint: randomUUID(), footprint, createdBy: 'Test' },
    })
    .returning({ id: layers.id });
  const file = { filename: 'boxes.json', zones: [], skipped: [], ignored: [], layerId: id };
  return {
    id: formatId('layer', id),
    importBoxes: (detections = []) =>
      storeImport(actor, mission, { ...file, detections }, { flight }),
  };
}
