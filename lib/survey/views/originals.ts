import { and, desc, eq, getTableColumns, ne, type SQL } from 'drizzle-orm';
import { isAdmin, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { files } from '@/lib/db/schema/files';
import { originals } from '@/lib/db/schema/originals';
import { AppError } from '@/lib/errors/app-error';
import type { StoredFile } from '@/lib/files';
import { downloadFile } from '@/lib/files/download';
import { formatId } from '@/lib/records/ids';
import type { KeptFile } from '@/lib/records/schemas/original';
import { newestLog } from '@/lib/survey/store/originals';
import { requireFlight, requireMission } from '@/lib/survey/store/permissions';

type OriginalRow = typeof originals.$inferSelect & StoredFile;

/** For anyone but an admin, a seed file does not exist. */
async function selectOriginals(actor: Actor, which: SQL): Promise<OriginalRow[]> {
  const db = await database();
  return db
    .select({ ...getTableColumns(originals), sizeBytes: files.sizeBytes })
    .from(originals)
    .innerJoin(files, eq(files.sha256, originals.sha256))
    .where(and(which, isAdmin(actor) ? undefined : ne(originals.kind, 'seeds')))
    .orderBy(desc(originals.createdAt), originals.id);
}

/** Newest first. They are for staff alone: a file may hold anything, such as photos with positions. */
export async function listOriginals(actor: Actor, missionId: string): Promise<KeptFile[]> {
  const mission = await requireMission(actor, missionId, 'change');
  const rows = await selectOriginals(actor, eq(originals.missionId, mission.id));
  return rows.map(({ id, kind, filename, sizeBytes, sha256, flightId, importId, ...row }) => ({
    ...{ id, kind, filename, sizeBytes, sha256 },
    flightId: flightId === null ? null : formatId('flight', flightId),
    importId: importId === null ? null : formatId('import', importId),
    sentBy: row.createdBy,
    sentAt: row.createdAt.toISOString(),
  }));
}

/** The sender chose the name and the bytes, so it gets a type that no browser runs. */
function asDownload(request: Request, file: StoredFile & { filename: string }): Promise<Response> {
  const { sha256, sizeBytes, filename: name } = file;
  return downloadFile(request, {
    sha256,
    sizeBytes,
    name,
    contentType: 'application/octet-stream',
  });
}

export async function downloadOriginal(
  actor: Actor,
  id: string,
  request: Request,
): Promise<Response> {
  const [row] = await selectOriginals(actor, eq(originals.id, id));
  if (!row) throw new AppError('not-found');
  await requireMission(actor, formatId('mission', row.missionId), 'change');
  return asDownload(request, row);
}

export async function downloadLog(actor: Actor, id: string, request: Request): Promise<Response> {
  const flight = await requireFlight(actor, id, 'change');
  const log = await newestLog(await database(), flight);
  if (log) return asDownload(request, log);
  const values = { flight: formatId('flight', flight.id) };
  throw new AppError('not-found', { key: 'upload.noLog', values });
}
