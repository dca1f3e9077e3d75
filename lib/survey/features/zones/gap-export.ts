import { and, eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { gaps } from '@/lib/db/schema/flights';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { writers } from '@/lib/formats/write/formats';
import { gapWriters, namedGap } from '@/lib/formats/write/gaps';
import { writeZip } from '@/lib/formats/write/zip';
import { fileResponse } from '@/lib/http/file-response';
import { formatId } from '@/lib/records/ids';
import { gapExportQuery } from '@/lib/records/schemas/coverage';
import { requireMission } from '@/lib/survey/store/permissions';
import { gapsOf, largestFirst } from './coverage';

/** The listed gaps, largest first, as a download for whoever plans the next flight. */
export async function exportGaps(
  actor: Actor,
  missionId: string,
  query: unknown,
  request?: Request,
): Promise<Response> {
  const mission = await requireMission(actor, missionId, 'read');
  const { format, rank, separate, ...filters } = parseInput(exportGaps.query, query);
  if (rank && !(filters.zone && filters.sensor))
    throw new AppError('invalid', { key: 'records.gapRankAlone' });
  const db = await database();
  const found = await db
    .select()
    .from(gaps)
    .where(and(gapsOf(mission.id, filters), rank ? eq(gaps.rank, rank) : undefined))
    .orderBy(...largestFirst);
  if (rank && found.length === 0) throw new AppError('not-found');
  const named = found.map((gap) => namedGap({ ...gap, zoneId: formatId('zone', gap.zoneId) }));

  const title = [
    formatId('mission', mission.id),
    mission.example && 'invented-example',
    'gaps',
    filters.zone && found[0] && formatId('zone', found[0].zoneId),
    filters.sensor,
    rank,
    new Date().toISOString().slice(0, 10),
  ]
    .filter(Boolean)
    .join('_');
  if (separate) {
    const files = named.map((gap) => [
      `${gap.name.replaceAll(' ', '_')}.${format}`,
      gapWriters[format](`${title} ${gap.name}`, [gap]),
    ]);
    const write = (): AsyncIterable<Uint8Array> => writeZip(Object.fromEntries(files));
    return fileResponse(
      { name: `${title}_${format}.zip`, contentType: 'application/zip', write },
      request,
    );
  }
  const { contentType } = writers[format];
  const write = (): AsyncIterable<string> => gapWriters[format](title, named);
  return fileResponse({ name: `${title}.${format}`, contentType, write }, request);
}
exportGaps.query = gapExportQuery;
