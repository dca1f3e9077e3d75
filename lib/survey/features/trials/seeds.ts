import { randomUUID } from 'node:crypto';
import { eq, max } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { neighboursAmong } from '@/lib/analysis/trial/match';
import { database, type Transaction } from '@/lib/db';
import { seeds } from '@/lib/db/schema/trials';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { distanceM } from '@/lib/geo/geodesic';
import type { Position } from '@/lib/geo/position';
import { outsideMission } from '@/lib/records/mission-area';
import { newSeeds, seedChange, type Seed, type SeedsAdded } from '@/lib/records/schemas/seed';
import { MAX_SEEDS } from '@/lib/records/trial-vocabulary';
import { changeMission } from '@/lib/survey/change';
import { noteSeedsChanged } from '@/lib/survey/derived/blindness';
import { inBatches } from '@/lib/survey/store/bulk';
import { differences } from '@/lib/survey/store/history';
import { keepOriginal, type Original } from '@/lib/survey/store/originals';
import type { MissionRow } from '@/lib/survey/store/permissions';
import {
  requireTrialAdmin,
  requireUnrevealed,
  seedsOf,
  touchTrial,
} from '@/lib/survey/store/trials';
import { noteMoves } from './checked-seeds';

/** A position that was written with fewer digits is still the same one. */
const SAME_PLACE_M = 0.02;

/** A file's row may have no ref. */
export type GivenSeed = Omit<Seed, 'id' | 'ref'> & { ref: string | null };

interface SeedPlan {
  fresh: Seed[];
  repeats: number;
  /** Stored seeds, with the other values that were given under their refs. */
  differing: Seed[];
}

function isSame(a: GivenSeed, b: GivenSeed): boolean {
  return a.model === b.model && a.depthM === b.depthM && distanceM(a, b) <= SAME_PLACE_M;
}

/** A seed is known by its ref. One without a ref is known by its position, and gets a number. */
export function planSeeds(stored: Seed[], given: GivenSeed[]): SeedPlan {
  const tooMany = new AppError('invalid', { key: 'trial.tooMany', values: { limit: MAX_SEEDS } });
  if (given.length > MAX_SEEDS) throw tooMany;
  const byRef = new Map(stored.map((seed) => [seed.ref, seed]));
  const near = neighboursAmong(stored);
  const taken = new Set([...stored, ...given].map(({ ref }) => ref));
  const met = new Map<string, GivenSeed>();
  const plan: SeedPlan = { fresh: [], repeats: 0, differing: [] };
  let number = 1;

  for (const seed of given) {
    while (taken.has(String(number))) number++;
    const ref = seed.ref ?? near(seed, SAME_PLACE_M)[0]?.item.ref ?? String(number++);
    const [twin, known] = [met.get(ref), byRef.get(ref)];
    if (twin && !isSame(twin, seed))
      throw new AppError('invalid', { key: 'trial.refTwice', values: { ref } });
    met.set(ref, seed);
    if (twin || (known && isSame(known, seed))) plan.repeats++;
    else if (known) plan.differing.push({ ...seed, ref, id: known.id });
    else plan.fresh.push({ ...seed, ref, id: randomUUID() });
  }
  if (stored.length + plan.fresh.length > MAX_SEEDS) throw tooMany;
  return plan;
}

const REFS_NAMED = 10;

export async function listSeeds(actor: Actor, missionId: string): Promise<Seed[]> {
  const { id } = await requireTrialAdmin(actor, missionId);
  return seedsOf(await database(), id);
}

function requireInside(mission: MissionRow, places: Position[]): void {
  const fields = places
    .map(outsideMission(mission))
    .flatMap((reason, index) => (reason ? [{ path: places[1] ? String(index) : '', reason }] : []));
  if (fields.length > 0) throw new AppError('invalid', { fields });
}

type SeedsChanged<Result> = { changed: boolean; result: Result };

/** Every change to seeds goes through here. `work` says whether it changed any. */
function changeSeeds<Result>(
  actor: Actor,
  mission: MissionRow,
  work: (tx: Transaction, stored: Seed[]) => Promise<SeedsChanged<Result>>,
  original?: Original,
): Promise<Result> {
  return changeMission(actor, mission, async (change) => {
    const { tx } = change;
    requireUnrevealed(await touchTrial(tx, mission.id));
    const stored = await seedsOf(tx, mission.id);
    const { changed, result } = await work(tx, stored);
    if (changed) await noteMoves(tx, mission.id, stored);
    if (changed) await noteSeedsChanged(tx, actor, mission.id);
    if (original) await keepOriginal(change, original);
    return result;
  });
}

/** Stores all or nothing. Other values under a stored ref are refused, unless it is a `correction`. */
export function storeSeeds(
  actor: Actor,
  mission: MissionRow,
  given: GivenSeed[],
  { correction = false, original }: { correction?: boolean; original?: Original } = {},
): Promise<SeedPlan> {
  async function work(tx: Transaction, stored: Seed[]): Promise<SeedsChanged<SeedPlan>> {
    const plan = planSeeds(stored, given);
    const { fresh, differing } = plan;
    if (differing.length > 0 && !correction) {
      const refs = differing.slice(0, REFS_NAMED).map(({ ref }) => ref);
      throw new AppError('conflict', { key: 'trial.refTaken', values: { refs: refs.join(', ') } });
    }
    for (const seed of differing) await tx.update(seeds).set(seed).where(eq(seeds.id, seed.id));

    const [last] = await tx
      .select({ place: max(seeds.place) })
      .from(seeds)
      .where(eq(seeds.missionId, mission.id));
    const first = (last?.place ?? 0) + 1;
    const placed = fresh.map((seed, at) => ({ ...seed, missionId: mission.id, place: first + at }));
    for (const batch of inBatches(placed, 1000)) await tx.insert(seeds).values(batch);
    return { changed: fresh.length + differing.length > 0, result: plan };
  }
  return changeSeeds(actor, mission, work, original);
}

export async function addSeeds(actor: Actor, id: string, input: unknown): Promise<SeedsAdded> {
  const mission = await requireTrialAdmin(actor, id);
  const given = parseInput(addSeeds.body, input).map(({ ordnanceModel, ...seed }) => ({
    ...seed,
    model: seed.model || ordnanceModel || null,
    depthM: seed.depthM ?? null,
  }));
  requireInside(mission, given);
  const { fresh, repeats } = await storeSeeds(actor, mission, given);
  return { added: fresh.length, repeats };
}
addSeeds.body = newSeeds;

function requireSeed(stored: Seed[], seedId: string): Seed {
  const seed = stored.find(({ id }) => id === seedId);
  if (!seed) throw new AppError('not-found');
  return seed;
}

export async function correctSeed(
  actor: Actor,
  id: string,
  seedId: string,
  input: unknown,
): Promise<Seed> {
  const mission = await requireTrialAdmin(actor, id);
  const wanted = parseInput(correctSeed.body, input);
  if (wanted.model === '') wanted.model = null;
  return changeSeeds(actor, mission, async (tx, stored) => {
    const before = requireSeed(stored, seedId);
    const seed = { ...before, ...wanted };
    const altered = differences(before, wanted);
    if (altered.lat || altered.lon) requireInside(mission, [seed]);
    if (altered.ref && stored.some(({ ref }) => ref === seed.ref))
      throw new AppError('conflict', { key: 'trial.refTaken', values: { refs: seed.ref } });
    await tx.update(seeds).set(seed).where(eq(seeds.id, seedId));
    // Another name changes no figure.
    return { changed: Object.keys(altered).some((field) => field !== 'ref'), result: seed };
  });
}
correctSeed.body = seedChange;

export async function removeSeed(actor: Actor, id: string, seedId: string): Promise<void> {
  const mission = await requireTrialAdmin(actor, id);
  await changeSeeds(actor, mission, async (tx, stored) => {
    await tx.delete(seeds).where(eq(seeds.id, requireSeed(stored, seedId).id));
    return { changed: true, result: undefined };
  });
}
