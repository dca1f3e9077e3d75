import { sql } from 'drizzle-orm';
import { mailPeople } from '@/lib/access/mails';
import { database, hasDatabase, rows, type Transaction } from '@/lib/db';
import { formatId } from '@/lib/records/ids';
import type { Change } from '@/lib/survey/store/touched';

/**
 * Marks each sign-off that a pack shows and that no longer stands, and mails that mission's clients
 * and the admins. The mail
 * names no position and no cause, which may be another mission's hazard.
 */
async function warnPackHolders(tx: Transaction): Promise<void> {
  const fallen = await rows<{ missionId: number; packs: number[]; zones: number[] }>(
    tx,
    sql`with marked as (
          update pack_sign_offs shown set voided_at = clock_timestamp()
          where voided_at is null and not exists (
            select from zones where id = shown.zone_id and signed_off_at is not null)
          returning pack_id, zone_id)
        select mission_id as "missionId", array_agg(distinct number) as packs,
               array_agg(distinct zone_id) as zones
        from marked join packs on packs.id = pack_id group by mission_id`,
  );
  for (const { missionId, packs, zones } of fallen) {
    const values = {
      packs: packs.join(', '),
      zones: zones.map((zone) => formatId('zone', zone)).join(', '),
    };
    await mailPeople(
      tx,
      { missionId, roles: ['admin', 'client'] },
      { name: 'signOffVoided', page: '?stage=handOver&tab=packs', values },
    );
  }
}

export async function warnOfLostSignOffs({ tx, touched }: Change): Promise<void> {
  if (touched.hasLostSignOffs) await warnPackHolders(tx);
}

/** A migration can void sign-offs but send no mail, so the server looks for such sign-offs. */
export async function warnOfUpgrade(): Promise<void> {
  if (hasDatabase()) await (await database()).transaction(warnPackHolders);
}
