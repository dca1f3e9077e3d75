import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { and, eq, gt, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { uploadParts, uploads } from '@/lib/db/schema/requests';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { assertStorable, putFile, type StoredFile } from '@/lib/files';
import { readBody } from '@/lib/http/body';
import { PART_BYTES } from '@/lib/records/file-vocabulary';
import { formatId } from '@/lib/records/ids';
import { newUpload, partQuery, type Upload } from '@/lib/records/schemas/upload';
import { requireMission } from '@/lib/survey/store/permissions';

/** Counted from the last part to arrive, so that no link is too slow. */
const KEPT_HOURS = 24;
const MAX_GIGABYTES = 16;
const MAX_UPLOAD_BYTES = MAX_GIGABYTES * 1024 ** 3;
/** One sender's waiting files may add up to this. Beyond it, those left longest are forgotten. */
const KEPT_BYTES = 2 * MAX_UPLOAD_BYTES;
const MISSING_NAMED = 20;

type UploadRow = typeof uploads.$inferSelect;

function countParts({ sizeBytes }: UploadRow): number {
  return Math.ceil(sizeBytes / PART_BYTES);
}

function sizeOfPart({ sizeBytes }: UploadRow, part: number): number {
  return Math.min(PART_BYTES, sizeBytes - (part - 1) * PART_BYTES);
}

function nextExpiry(): Date {
  return new Date(Date.now() + KEPT_HOURS * 3_600_000);
}

function gone(): AppError {
  return new AppError('not-found', { key: 'upload.gone', values: { hours: KEPT_HOURS } });
}

function ownedBy(actor: Actor, id: string): SQL | undefined {
  return and(eq(uploads.id, id), eq(uploads.owner, actor.id), gt(uploads.expiresAt, sql`now()`));
}

export async function requireUpload(actor: Actor, id: string): Promise<UploadRow> {
  const [row] = await (await database()).select().from(uploads).where(ownedBy(actor, id));
  if (!row) throw gone();
  await requireMission(actor, formatId('mission', row.missionId), 'report');
  return row;
}

async function describe(upload: UploadRow): Promise<Upload> {
  const db = await database();
  return {
    id: upload.id,
    partBytes: PART_BYTES,
    parts: countParts(upload),
    expiresAt: upload.expiresAt.toISOString(),
    arrived: await db
      .select({ part: uploadParts.part, sha256: uploadParts.sha256 })
      .from(uploadParts)
      .where(eq(uploadParts.uploadId, upload.id))
      .orderBy(uploadParts.part),
  };
}

export async function getUpload(actor: Actor, id: string): Promise<Upload> {
  return describe(await requireUpload(actor, id));
}

export async function startUpload(
  actor: Actor,
  missionId: string,
  input: unknown,
): Promise<Upload> {
  const mission = await requireMission(actor, missionId, 'report');
  const { sizeBytes } = parseInput(startUpload.body, input);
  if (sizeBytes > MAX_UPLOAD_BYTES)
    throw new AppError('too-large', { key: 'upload.tooLarge', values: { limit: MAX_GIGABYTES } });
  assertStorable(sizeBytes);

  const db = await database();
  await db.execute(sql`
    delete from uploads where expires_at < now() or id in (
      select id from (select id, sum(size_bytes) over (order by expires_at desc) as newer
                      from uploads where owner = ${actor.id}) mine
      where newer > ${KEPT_BYTES - sizeBytes})`);
  const expiresAt = nextExpiry();
  const row = { id: randomUUID(), missionId: mission.id, owner: actor.id, sizeBytes, expiresAt };
  await db.insert(uploads).values(row);
  return describe(row);
}
startUpload.body = newUpload;

function unpack(content: Buffer, part: number, expected: number): Promise<Buffer> {
  const refusal = new AppError('invalid', { key: 'upload.partGzip', values: { part, expected } });
  return promisify(gunzip)(content, { maxOutputLength: expected }).catch(() =>
    Promise.reject(refusal),
  );
}

/** Parts come in any order. One that is sent again replaces itself, so a retry is harmless. */
export async function storePart(
  actor: Actor,
  id: string,
  number: string,
  request: Request,
  query: unknown = {},
): Promise<void> {
  const upload = await requireUpload(actor, id);
  const { gzip } = parseInput(storePart.query, query);
  const [part, parts] = [Number(number), countParts(upload)];
  if (!Number.isInteger(part) || part < 1 || part > parts)
    throw new AppError('invalid', { key: 'upload.noSuchPart', values: { parts } });

  const expected = sizeOfPart(upload, part);
  const body = await readBody(request, PART_BYTES);
  const content = gzip ? await unpack(body, part, expected) : body;
  if (content.length !== expected) {
    const values = { part, expected, sent: content.length };
    throw new AppError('invalid', { key: 'upload.partSize', values });
  }
  const { sha256 } = await putFile(content, { temporary: true });
  const db = await database();
  await db.transaction(async (tx) => {
    // The update also holds the row, so the upload cannot be forgotten before its part is added.
    const kept = await tx
      .update(uploads)
      .set({ expiresAt: nextExpiry() })
      .where(eq(uploads.id, id))
      .returning({ id: uploads.id });
    if (kept.length === 0) throw gone();
    await tx
      .insert(uploadParts)
      .values({ uploadId: id, part, sha256 })
      .onConflictDoUpdate({ target: [uploadParts.uploadId, uploadParts.part], set: { sha256 } });
  });
}
storePart.query = partQuery;

export async function forgetUpload(actor: Actor, id: string): Promise<void> {
  await requireUpload(actor, id);
  await (await database()).delete(uploads).where(ownedBy(actor, id));
}

/** The parts of an upload, in order. One that lacks any is refused. */
export async function requireParts(upload: UploadRow): Promise<StoredFile[]> {
  const { parts, arrived } = await describe(upload);
  if (arrived.length === parts)
    return arrived.map(({ part, sha256 }) => ({ sha256, sizeBytes: sizeOfPart(upload, part) }));

  const present = new Set(arrived.map(({ part }) => part));
  const missing = Array.from({ length: parts }, (_, at) => at + 1).filter((n) => !present.has(n));
  const named = missing.slice(0, MISSING_NAMED).join(', ');
  throw new AppError('conflict', {
    key: 'upload.incomplete',
    values: { missing: missing.length > MISSING_NAMED ? `${named}, …` : named },
    details: { missing },
  });
}
