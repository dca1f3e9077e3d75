import { sql, TransactionRollbackError } from 'drizzle-orm';
import { migrate } from './migrate';
import { rows, type Database } from './connection';

interface VoidedSignOff {
  missionId: number;
  location: string;
  zoneId: number;
  signedOffBy: string;
  /** As the zone's history gives it. */
  cause: string;
  /** A pack shows the sign-off, so the mission's clients and the admins are mailed. */
  isInPack: boolean;
}

export interface Rehearsal {
  migrations: number;
  voided: VoidedSignOff[];
}

async function migrateAndCompare(tx: Database): Promise<Rehearsal> {
  const [{ exists } = {}] = await rows<{ exists?: boolean }>(
    tx,
    sql`select to_regclass('zones') is not null as exists`,
  );
  const signed = exists
    ? await rows(tx, sql`select id, signed_off_by from zones where signed_off_at is not null`)
    : [];
  const migrations = await migrate(tx);
  const voided = await rows<VoidedSignOff>(
    tx,
    sql`select m.id as "missionId", m.location, z.id as "zoneId", was.signed_off_by as "signedOffBy",
               (select details ->> 'cause' from history where zone_id = z.id and action = 'sign-off-voided'
                order by id desc limit 1) as cause,
               exists (select from pack_sign_offs where zone_id = z.id and voided_at is null) as "isInPack"
        from json_to_recordset(${JSON.stringify(signed)}::text::json) was (id int, signed_off_by text)
        join zones z using (id) join missions m on m.id = z.mission_id
        where z.signed_off_at is null order by m.id, z.id`,
  );
  return { migrations, voided };
}

/** Applies the new migrations, notes which sign-offs they void, and takes it all back. */
export async function rehearseMigration(db: Database): Promise<Rehearsal> {
  let rehearsal: Rehearsal = { migrations: 0, voided: [] };
  await db
    .transaction(async (tx) => {
      rehearsal = await migrateAndCompare(tx);
      tx.rollback();
    })
    .catch((error: unknown) => {
      if (!(error instanceof TransactionRollbackError)) throw error;
    });
  return rehearsal;
}
