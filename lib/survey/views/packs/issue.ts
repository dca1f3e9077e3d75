import { Mutex, withTimeout } from 'async-mutex';
import { eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { packs } from '@/lib/db/schema/packs';
import { zones } from '@/lib/db/schema/survey';
import { readSnapshot } from '@/lib/db/snapshot';
import { busy, WAIT_MS } from '@/lib/db/time-limits';
import { parseInput } from '@/lib/errors/parse-input';
import { putFile, type StoredFile } from '@/lib/files';
import type { Locale } from '@/lib/i18n/routing';
import { AppError } from '@/lib/errors/app-error';
import { reportProgress } from '@/lib/progress';
import { processWide } from '@/lib/process-wide';
import { formatId, idNumber } from '@/lib/records/ids';
import { newPack, type Pack } from '@/lib/records/schemas/pack';
import { reportContents } from '@/lib/report/contents';
import { buildPack, packName } from '@/lib/report/pack';
import { isInterim } from '@/lib/report/report';
import type { MissionSnapshot } from '@/lib/report/snapshot';
import { changeMission } from '@/lib/survey/change';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { recordHistory } from '@/lib/survey/store/history';
import { earlierResult, type Idempotency } from '@/lib/survey/store/idempotency';
import { requireMission } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import { planPictures } from './pictures';
import { getPack } from './read';
import { readWholeMission } from './snapshot';

const ATTEMPTS = 3;

/** A zip is in memory until it is stored, so each instance makes one at a time. */
const making = processWide('pack-mutex', () => new Mutex());

/** While the zip was being made, another pack took its number, or one of its sign-offs fell. */
class Overtaken extends Error {}

interface Made {
  snapshot: MissionSnapshot;
  locale: Locale;
  number: number;
  changes: number;
  zip: StoredFile;
}

async function make(actor: Actor, missionId: string, locale: Locale): Promise<Made> {
  const { drawPictures, ...read } = await readSnapshot(
    async () => {
      const { id, revision } = await requireMission(actor, missionId, 'change');
      const earlier = await (await database()).$count(packs, eq(packs.missionId, id));
      const snapshot = await readWholeMission(actor, id);
      // The pack would show that zone as signed and yet not CLEAR, for good.
      const held = snapshot.zones.find((zone) => zone.signedOffAt && zone.workPending);
      if (held)
        throw new AppError('conflict', { key: 'jobs.packPending', values: { zone: held.id } });
      reportProgress(0.4);
      const draw = await planPictures(await database(), id, () => reportContents(snapshot));
      return { snapshot, number: earlier + 1, changes: revision - earlier, drawPictures: draw };
    },
    { mayBeLong: true },
  );
  const pictures = await drawPictures();
  const zip = await buildPack({ ...read.snapshot, pictures }, { locale, number: read.number });
  return { ...read, locale, zip: await putFile(zip) };
}

async function store(change: Change, { snapshot, zip, ...made }: Made): Promise<number> {
  const { tx, actor } = change;
  const missionId = idNumber('mission', snapshot.mission.id);
  const [stored] = await tx
    .insert(packs)
    .values({
      ...made,
      missionId,
      interim: isInterim(snapshot.mission),
      filename: packName(snapshot, made),
      ...zip,
      issuedAt: new Date(snapshot.madeAt),
      issuedBy: actorName(actor),
    })
    .onConflictDoNothing()
    .returning({ packId: packs.id });
  if (!stored) throw new Overtaken();

  const signed = new Map(
    snapshot.zones.flatMap(({ id, signedOffAt }) =>
      signedOffAt ? [[idNumber('zone', id), signedOffAt] as const] : [],
    ),
  );
  const theSigned = isAnyOf(zones.id, [...signed.keys()]);
  const now = await tx.select({ id: zones.id, at: zones.signedOffAt }).from(zones).where(theSigned);
  if (now.filter(({ id, at }) => at?.toISOString() === signed.get(id)).length < signed.size)
    throw new Overtaken();
  await tx.execute(sql`insert into pack_sign_offs (pack_id, zone_id)
    select ${stored.packId}, id from ${zones} where ${theSigned}`);

  await recordHistory(change, { action: 'pack-issued', details: { count: made.number } });
  return stored.packId;
}

/** Freezes the mission as it stands. Nobody waits for it while the zip is being made. */
export async function issuePack(
  actor: Actor,
  missionId: string,
  input: unknown,
  { usualLocale = 'en', idempotency }: { usualLocale?: Locale; idempotency?: Idempotency } = {},
): Promise<Pack> {
  const { id } = await requireMission(actor, missionId, 'change');
  const { locale = usualLocale } = parseInput(issuePack.body, input);

  const packId = await withTimeout(making, WAIT_MS, busy()).runExclusive(async () => {
    const first =
      idempotency && (await earlierResult<number>(await database(), actor, idempotency));
    if (first) return first.value;

    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const made = await make(actor, missionId, locale);
      reportProgress(0.9);

      try {
        return await changeMission(actor, { missionId: id }, (change) => store(change, made), {
          idempotency,
        });
      } catch (error) {
        if (!(error instanceof Overtaken)) throw error;
      }
    }
    throw busy();
  });
  return getPack(actor, formatId('pack', packId));
}
issuePack.body = newPack;
