import { promisify } from 'node:util';
import { constants, deflateRaw, inflateRaw } from 'node:zlib';
import { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import { withStanding } from '@/lib/formats/write/flatten';
import { writers } from '@/lib/formats/write/formats';
import { asExported } from '@/lib/formats/write/target-rows';
import { fileResponse } from '@/lib/http/file-response';
import { requestLocale } from '@/lib/http/respond';
import { exportFormats, separatorSigns } from '@/lib/records/file-vocabulary';
import { formatId, idNumber } from '@/lib/records/ids';
import { hasLimits } from '@/lib/records/measures';
import { detectionFilters } from '@/lib/records/schemas/detection';
import { streamDetections } from '@/lib/survey/features/detections/read';
import { getMission } from '@/lib/survey/features/missions/read';
import { streamTargets } from '@/lib/survey/features/targets/read';
import { listZones } from '@/lib/survey/features/zones/read';

const pack = promisify(deflateRaw);
const unpack = promisify(inflateRaw);

/**
 * Reads batches of plain JSON to the end and keeps them compressed in memory, to be gone through as
 * often as needed. So a snapshot lasts as long as its reading, however slow the file is to write.
 */
export async function holdBatches<Item>(
  batches: AsyncIterable<Item[]>,
): Promise<AsyncIterable<Item[]>> {
  const held: Buffer[] = [];
  for await (const batch of batches)
    held.push(await pack(JSON.stringify(batch), { level: constants.Z_BEST_SPEED }));
  return {
    async *[Symbol.asyncIterator]() {
      for (const batch of held) yield JSON.parse((await unpack(batch)).toString()) as Item[];
    },
  };
}

const exportQuery = detectionFilters.extend({
  of: z
    .enum(['detections', 'targets'])
    .default('detections')
    .describe('Targets come most urgent first.'),
  format: z.enum(exportFormats).default('geojson'),
  separator: z
    .enum(['comma', 'semicolon'])
    .default('comma')
    .describe('For CSV. Semicolons come with decimal commas, as Excel expects in Ukraine.'),
});

/** The detections or targets that match the filters, with the mission's zones, as a download. */
export async function exportMission(
  actor: Actor,
  missionId: string,
  query: unknown,
  request?: Request,
): Promise<Response> {
  const mission = await getMission(actor, missionId);
  const { of, format, separator, ...filters } = parseInput(exportMission.query, query);
  const onlyZone = filters.zone && formatId('zone', idNumber('zone', filters.zone));

  // A file travels without the screen that it came from, so its name says when it is not the whole truth.
  const marks = [
    of === 'targets' && of,
    mission.example && 'invented-example',
    (Object.values(filters).some(Boolean) || hasLimits(filters)) && 'filtered',
  ];
  const title = [mission.id, ...marks.filter(Boolean), new Date().toISOString().slice(0, 10)].join(
    '_',
  );
  const writer = writers[format];
  const locale = request ? requestLocale(request) : 'en';

  async function* write(): AsyncGenerator<string | Uint8Array> {
    const records = await readSnapshot(
      async () => ({
        detections: await holdBatches(
          of === 'targets'
            ? asExported(await streamTargets(actor, missionId, filters), locale)
            : withStanding(await streamDetections(actor, missionId, filters)),
        ),
        zones: (await listZones(actor, missionId)).filter(({ id }) => !onlyZone || id === onlyZone),
      }),
      { mayBeLong: true },
    );
    yield* writer.write({ title, of, ...records, separator: separatorSigns[separator] });
  }
  return fileResponse(
    { name: `${title}.${format}`, contentType: writer.contentType, write },
    request,
  );
}
exportMission.query = exportQuery;
