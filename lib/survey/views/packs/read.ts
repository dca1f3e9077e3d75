import { desc, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { packs } from '@/lib/db/schema/packs';
import { AppError } from '@/lib/errors/app-error';
import { downloadFile } from '@/lib/files/download';
import { formatId, idNumber } from '@/lib/records/ids';
import type { Pack } from '@/lib/records/schemas/pack';
import { requireMission } from '@/lib/survey/store/permissions';

/** Issuing a pack raises the revision by one, so that open screens refresh. That is not a change. */
const changesNow = sql`(select revision from missions where id = packs.mission_id)
  - (select count(*) from packs issued where issued.mission_id = packs.mission_id)`;

async function selectPacks(which: SQL): Promise<Pack[]> {
  const { changes, ...columns } = getTableColumns(packs);
  const db = await database();
  const found = await db
    .select({
      ...columns,
      superseded: sql<boolean>`${changes} <> ${changesNow}`,
      voidedZones: sql<number[]>`array(select zone_id from pack_sign_offs
        where pack_id = packs.id and (voided_at is not null or not exists (
          select from zones where id = zone_id and signed_off_at is not null)) order by zone_id)`,
    })
    .from(packs)
    .where(which)
    .orderBy(desc(packs.number));
  return found.map((row) => ({
    ...row,
    id: formatId('pack', row.id),
    missionId: formatId('mission', row.missionId),
    voidedZones: row.voidedZones.map((zone) => formatId('zone', zone)),
    issuedAt: row.issuedAt.toISOString(),
  }));
}

/** Newest first. */
export async function listPacks(actor: Actor, missionId: string): Promise<Pack[]> {
  const { id } = await requireMission(actor, missionId, 'read');
  return selectPacks(eq(packs.missionId, id));
}

/** A pack is guarded as its mission is. */
export async function getPack(actor: Actor, id: string): Promise<Pack> {
  const [pack] = await selectPacks(eq(packs.id, idNumber('pack', id)));
  if (!pack) throw new AppError('not-found');
  await requireMission(actor, pack.missionId, 'read');
  return pack;
}

export async function downloadPack(actor: Actor, id: string, request: Request): Promise<Response> {
  const { filename, sizeBytes, sha256 } = await getPack(actor, id);
  return downloadFile(request, {
    name: filename,
    contentType: 'application/zip',
    sizeBytes,
    sha256,
  });
}
