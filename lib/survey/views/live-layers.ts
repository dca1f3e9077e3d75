import type { Actor } from '@/lib/access/actor';
import { readSnapshot } from '@/lib/db/snapshot';
import { flatZone } from '@/lib/formats/write/flatten';
import { writers } from '@/lib/formats/write/formats';
import { gapFeature, namedGap } from '@/lib/formats/write/gaps';
import { featureCollection, pointFeature, type FeatureRow } from '@/lib/formats/write/geojson';
import { asExported } from '@/lib/formats/write/target-rows';
import { fileResponse } from '@/lib/http/file-response';
import { requestLocale } from '@/lib/http/respond';
import type { Locale } from '@/lib/i18n/routing';
import type { LiveLayer } from '@/lib/records/file-vocabulary';
import { formatId, idNumber } from '@/lib/records/ids';
import { streamTargets } from '@/lib/survey/features/targets/read';
import { streamGaps } from '@/lib/survey/features/zones/coverage';
import { listZones } from '@/lib/survey/features/zones/read';
import { requireMission } from '@/lib/survey/store/permissions';
import { holdBatches } from './export';

type Reader = (actor: Actor, missionId: string, locale: Locale) => AsyncIterable<FeatureRow[]>;

/** The features and columns are those of the exports. */
const readers: Record<LiveLayer, Reader> = {
  async *targets(actor, missionId, locale) {
    for await (const batch of asExported(await streamTargets(actor, missionId), locale))
      yield batch.map(pointFeature);
  },
  async *zones(actor, missionId) {
    for (const zone of await listZones(actor, missionId))
      yield [{ geometry: zone.geometry, values: flatZone(zone) }];
  },
  async *gaps(_actor, missionId) {
    for await (const batch of streamGaps(idNumber('mission', missionId)))
      yield batch.map((gap) => gapFeature(namedGap(gap)));
  },
};

/**
 * One kind of record as it stands now, for a GIS that reads the same address again and again. An
 * export will not do: it mixes zones with points, has the date in its layer's name, by which a saved
 * project finds the layer, and may become a job, which a GIS cannot wait for.
 */
export async function getLiveLayer(
  actor: Actor,
  missionId: string,
  layer: LiveLayer,
  request: Request,
): Promise<Response> {
  const { id, example } = await requireMission(actor, missionId, 'read');
  const name = [formatId('mission', id), example && 'invented-example', layer]
    .filter(Boolean)
    .join('_');

  async function* write(): AsyncGenerator<string> {
    const read = (): AsyncIterable<FeatureRow[]> =>
      readers[layer](actor, missionId, requestLocale(request));
    yield* featureCollection(
      name,
      await readSnapshot(() => holdBatches(read()), { mayBeLong: true }),
    );
  }
  const { contentType } = writers.geojson;
  return fileResponse({ name: `${name}.geojson`, contentType, write }, request);
}
