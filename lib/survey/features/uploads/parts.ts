import { randomUUID } from 'node:crypto';
import { and, eq, gt, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { uploadParts, uploads } from '@/lib/db/schema/requests';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { MAX_BYTES, pastLimit } from '@/lib/formats/limits';
import { photoTooLarge } from '@/lib/formats/picture';
import { readBody } from '@/lib/http/body';
import { formatId } from '@/lib/records/ids';
import { newUpload, type Upload } from '@/lib/records/schemas/upload';
import { requireMission } from '@/lib/survey/store/permissions';

/** Well within the 4.5 MB that a serverless host takes in one request. */
export const PART_BYTES = 2 * 1024 * 1024;
const KEPT_HOURS = 6;
/** One sender's waiting files may add up to this. Beyond it, their oldest are forgotten. */
const KEPT_BYTES = 8 * MAX_BYTES;

type UploadRow = typeof uploads.$inferSelect;

function countParts({ sizeBytes }: UploadRow): number {
  return Math.ceil(sizeBytes / PART_BYTES);
}

function ownedBy(actor: Actor, id: string): SQL | undefined {
  return and(eq(uploads.id, id), eq(uploads.owner, actor.id), gt(uploads.expiresAt, sql`now()`));
}

export async function requireUpload(actor: Actor, id: string): Promise<UploadRow> {
  const [row] = await (await database()).select().from(uploads).where(ownedBy(actor, id));
  if (!row) throw new AppError('not-found', { key: 'upload.gone', values: { hours: KEPT_HOURS } });
  await requireMission(actor, formatId('mission', row.missionId), 'report');
  return row;
}

export async function startUpload(
  actor: Actor,
  missionId: string,
  input: unknown,
): Promise<Upload> {
  const mission = await requireMission(actor, missionId, 'report');
  const { sizeBytes } = parseInput(startUpload.body, input);
  if (sizeBytes > MAX_BYTES) throw pastLimit('megabytes');

  const db = await database();
  await db.execute(sql`
    delete from uploads where expires_at < now() or id in (
      select id from (select id, sum(size_bytes) over (order by expires_at desc) as newer
                      from uploads where owner = ${actor.id}) mine
      where newer > ${KEPT_BYTES - sizeBytes})`);
  const expiresAt = new Date(Date.now() + KEPT_HOURS * 3_600_000);
  const row = { id: randomUUID(), missionId: mission.id, owner: actor.id, sizeBytes, expiresAt };
  await db.insert(uploads).values(row);
  return {
    id: row.id,
    partBytes: PART_BYTES,
    parts: countParts(row),
    expiresAt: expiresAt.toISOString(),
  };
}
startUpload.body = newUpload;

/** Parts come in any order. One that is sent again replaces itself, so a retry is harmless. */
export async function storePart(
  actor: Actor,
  id: string,
  number: string,
  request: Request,
): Promise<void> {
  const upload = await requireUpload(actor, id);
  const [part, parts] = [Number(number), countParts(upload)];
  if (!Number.isInteger(part) || part < 1 || part > parts)
    throw new AppError('invalid', { key: 'upload.noSuchPart', values: { parts } });

  const content = await readBody(request, PART_BYTES);
  const expected = Math.min(PART_BYTES, upload.sizeBytes - (part - 1) * PART_BYTES);
  if (content.length !== expected) {
    const values = { part, expected, sent: content.length };
    throw new AppError('invalid', { key: 'upload.partSize', values });
  }
  const db = await database();
  await db
    .insert(uploadParts)
    .values({ uploadId: id, part, content })
    .onConflictDoUpdate({
      target: [uploadParts.uploadId, uploadParts.part],
      set: { content: sql`excluded.content` },
    });
}

export async function forgetUpload(actor: Actor, id: string): Promise<void> {
  await requireUpload(actor, id);
  await (await database()).delete(uploads).where(ownedBy(actor, id));
}

/**
 * The file that a request sends: its body, or the upload that it names. The upload is kept, so that
 * a preview, the answer to a question and a retry need not send the file again.
 */
export async function readSentFile(
  actor: Actor,
  request: Request,
  uploadId: string | undefined,
): Promise<Buffer> {
  if (uploadId === undefined) {
    return readBody(request, MAX_BYTES).catch((error: unknown) => {
      throw isAppError(error) && error.code === 'too-large' ? pastLimit('megabytes') : error;
    });
  }

  const upload = await requireUpload(actor, uploadId);
  const db = await database();
  const file = Buffer.alloc(upload.sizeBytes);
  const missing: number[] = [];
  // One at a time: a driver holds what it reads as text, at twice the size.
  for (let part = 1; part <= countParts(upload); part++) {
    const [row] = await db
      .select({ content: uploadParts.content })
      .from(uploadParts)
      .where(and(eq(uploadParts.uploadId, uploadId), eq(uploadParts.part, part)));
    if (row) file.set(row.content, (part - 1) * PART_BYTES);
    else missing.push(part);
  }
  if (missing.length === 0) return file;
  throw new AppError('conflict', {
    key: 'upload.incomplete',
    values: { missing: missing.join(', ') },
    details: { missing },
  });
}

export function readSentPhoto(actor: Actor, request: Request, upload?: string): Promise<Buffer> {
  return readSentFile(actor, request, upload).catch((error: unknown) => {
    throw isAppError(error) && error.code === 'too-large' ? photoTooLarge() : error;
  });
}
