import { eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { missions } from '@/lib/db/schema/survey';
import { busy } from '@/lib/db/time-limits';
import { AppError } from '@/lib/errors/app-error';
import type { MissionArea } from '@/lib/records/mission-area';
import { updateDerived } from './derived';
import { GeometryCache, NotMeasured, TrackChanged } from './store/geometry-cache';
import { differences } from './store/history';
import { withIdempotency, type Idempotency } from './store/idempotency';
import { lockedTransaction } from './store/locked-transaction';
import { lockAllGround, lockGround, lockNewMissions } from './store/locks';
import { Touched, type Change } from './store/touched';

type Work<Result> = (change: Change) => Promise<Result>;

/** A mission's row, or the row of any of its records, such as a zone. */
type Subject = (MissionArea & { id: number }) | { missionId: number };

interface Options {
  /** The work then runs once for each key, and its result must be plain JSON. */
  idempotency?: Idempotency;
  /** Coverage that was measured before the lock. */
  cache?: GeometryCache;
  locksAllGround?: boolean;
}

/** Each attempt but the last has lost to another change of the same zones. */
const MOST_ATTEMPTS = 30;

/** Geometry that an attempt finds missing is worked out after its rollback, while no lock is held. */
async function untilMeasured<Result>(
  cache: GeometryCache,
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (let count = 0; count < MOST_ATTEMPTS; count++) {
    cache.isUnderLock = true;
    try {
      return await attempt().finally(() => (cache.isUnderLock = false));
    } catch (error) {
      if (!(error instanceof NotMeasured)) throw error;
      await error.measure().catch((cause: unknown) => {
        if (!(cause instanceof TrackChanged)) throw cause;
      });
    }
  }
  throw busy();
}

async function run<Result>(
  own: Pick<Change, 'tx' | 'actor' | 'missionId'>,
  work: Work<Result>,
  { idempotency, cache = new GeometryCache(), locksAllGround = false }: Options,
): Promise<Result> {
  const change = { ...own, touched: new Touched(), cache, locksAllGround };
  const result = await withIdempotency(own, idempotency, () => work(change));
  await updateDerived(change);
  return result;
}

/**
 * Changes a mission's records and then all that is derived from them, all or nothing. No other change
 * runs meanwhile on that mission or on any mission near it, in any instance, so a sign-off cannot race
 * a new hazard. Reading never waits.
 *
 * Parse and compute before calling this. Inside `work`, use `change.tx` for every query, and read
 * again whatever the decision rests on. Pass the mission's row if positions were checked against
 * it: should it have been moved since, the change is refused, and a retry checks them afresh.
 * `work` may be rolled back and run again, so it must have no effect outside its transaction.
 */
export function changeMission<Result>(
  actor: Actor,
  subject: Subject,
  work: Work<Result>,
  options: Options = {},
): Promise<Result> {
  const missionId = 'missionId' in subject ? subject.missionId : subject.id;
  const { cache = new GeometryCache() } = options;
  const attempt = (): Promise<Result> =>
    lockedTransaction(
      `mission ${missionId}`,
      (tx) => (options.locksAllGround ? lockAllGround(tx) : lockGround(tx, missionId)),
      async (tx) => {
        const [area] = await tx
          .select({ lat: missions.lat, lon: missions.lon, radiusKm: missions.radiusKm })
          .from(missions)
          .where(eq(missions.id, missionId));
        if (!area) throw new AppError('not-found');
        if ('radiusKm' in subject && Object.keys(differences(subject, area)).length > 0)
          throw busy();
        return run({ tx, actor, missionId }, work, { ...options, cache });
      },
    );
  return untilMeasured(cache, attempt);
}

/**
 * A change that touches no stored mission, such as making a new one. It waits only for its like.
 * One that brings zones must lock all ground, or they could miss a hazard that a neighbour is adding.
 */
export function changeNoMission<Result>(
  actor: Actor,
  work: Work<Result>,
  options: Options = {},
): Promise<Result> {
  const { cache = new GeometryCache(), locksAllGround } = options;
  return untilMeasured(cache, () =>
    lockedTransaction('no mission', locksAllGround ? lockAllGround : lockNewMissions, (tx) =>
      run({ tx, actor, missionId: 0 }, work, { ...options, cache }),
    ),
  );
}
