import { and, asc, eq, sql, type SQL } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { database, type Database } from '@/lib/db';
import { magneticPicks, magneticRuns } from '@/lib/db/schema/magnetics';
import { readSnapshot } from '@/lib/db/snapshot';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { areaM2, type Shape } from '@/lib/geo/shape';
import type { Locale } from '@/lib/i18n/routing';
import { unsearchedGround } from '@/lib/magnetic/process';
import { formatId } from '@/lib/records/ids';
import {
  previewQuery,
  runAcceptance,
  type MagneticPick,
  type MagneticRun,
  type ReachTrial,
  type RunPreview,
} from '@/lib/records/schemas/magnetic-run';
import { changeMission } from '@/lib/survey/change';
import { recordHistory } from '@/lib/survey/store/history';
import {
  keptLog,
  requireRun,
  seesProposals,
  showMap,
  type RunRow,
} from '@/lib/survey/store/magnetic-runs';
import { requireFlight } from '@/lib/survey/store/permissions';
import { resultsArrived } from '@/lib/survey/store/results';
import type { Change } from '@/lib/survey/store/touched';
import { applyPlan } from './apply';
import { planAcceptance } from './plan';
import { describeRun, logReplaced, notReady, picksSeenBy } from './read';

interface Threshold {
  thresholdNt: number;
  defaultNt: number;
  unsearched: Shape | null;
}

/** Without one given, it is the threshold that the run was accepted at, or else its default. */
async function thresholdOf(run: RunRow, givenNt: number | undefined): Promise<Threshold> {
  const db = await database();
  const [found] = await db
    .select({ disturbance: magneticRuns.disturbance })
    .from(magneticRuns)
    .where(eq(magneticRuns.id, run.id));
  if (!run.figures || !found?.disturbance) throw notReady(run);
  const { defaultThresholdNt: defaultNt, lowestThresholdNt: lowestNt } = run.figures;
  const thresholdNt = givenNt ?? run.acceptances.at(-1)?.thresholdNt ?? defaultNt;
  if (thresholdNt < lowestNt)
    throw new AppError('invalid', { key: 'runs.tooLow', values: { lowestNt } });
  return { thresholdNt, defaultNt, unsearched: unsearchedGround(found.disturbance, thresholdNt) };
}

function picksWhere(
  db: Database,
  which: SQL | undefined,
): Promise<{ pick: MagneticPick; isSuperseded: boolean }[]> {
  const { pick, isSuperseded, number } = magneticPicks;
  return db.select({ pick, isSuperseded }).from(magneticPicks).where(which).orderBy(asc(number));
}

type Current = Pick<
  typeof magneticRuns.$inferSelect,
  'source' | 'figures' | 'acceptances' | 'unsearched'
>;

function isCurrentOf({ flightId }: RunRow): SQL | undefined {
  return and(eq(magneticRuns.flightId, flightId), eq(magneticRuns.isCurrent, true));
}

async function currentBeside(db: Database, run: RunRow): Promise<Current | undefined> {
  const { source, figures, acceptances, unsearched } = magneticRuns;
  const found = await db
    .select({ source, figures, acceptances, unsearched })
    .from(magneticRuns)
    .where(isCurrentOf(run));
  return found[0];
}

/** The threshold that this one is raised from, if it is. One run's default does not bind another's. */
function raisedFrom({ thresholdNt, defaultNt }: Threshold, current?: Current): number | undefined {
  const acceptedNt = current?.acceptances.at(-1)?.thresholdNt ?? Infinity;
  const wasChosen = acceptedNt !== current?.figures?.defaultThresholdNt;
  const fromNt = wasChosen ? Math.min(defaultNt, acceptedNt) : defaultNt;
  return thresholdNt > fromNt ? fromNt : undefined;
}

export async function previewRun(actor: Actor, id: string, query: unknown): Promise<RunPreview> {
  const run = await requireRun(actor, id, 'read');
  const asked = parseInput(previewRun.query, query);
  const threshold = await thresholdOf(run, seesProposals(actor) ? asked.thresholdNt : undefined);
  const { thresholdNt, unsearched } = threshold;
  const unsearchedM2 = unsearched ? areaM2(unsearched) : 0;

  return readSnapshot(async () => {
    const db = await database();
    const found = await picksWhere(db, picksSeenBy(actor, run));
    const picks = found.map(({ pick }) => pick);
    const chosen = picks.filter(({ amplitudeNt }) => amplitudeNt >= thresholdNt);
    const { superseded } = await planAcceptance(db, run, chosen);
    const current = await currentBeside(db, run);
    const shrinks = !!current?.unsearched && areaM2(current.unsearched) > unsearchedM2;
    return {
      ...{ thresholdNt, picks, unsearched, unsearchedM2 },
      superseded: found.flatMap(({ pick, isSuperseded }) => (isSuperseded ? pick.number : [])),
      wouldSupersede: superseded.length,
      needsReason: superseded.length > 0 || shrinks || raisedFrom(threshold, current) !== undefined,
    };
  });
}
previewRun.query = previewQuery;

/** Under such a threshold a flight would have no picks and no gap, as if it had searched its ground. */
function isBlindAt({ reach }: RunRow, thresholdNt: number): boolean {
  const findsHalf = ({ planted, foundNt }: ReachTrial): boolean =>
    2 * foundNt.filter((nT) => nT >= thresholdNt).length >= planted;
  return !!reach?.length && !reach.some(findsHalf);
}

interface Decision extends Threshold {
  /** In order, each once. */
  dropped: number[];
  reason: string | null;
}

async function accept(change: Change, run: RunRow, decision: Decision): Promise<void> {
  const { tx, actor, touched } = change;
  const { thresholdNt, defaultNt, unsearched, dropped, reason } = decision;
  const { flightId } = run;
  const id = formatId('magneticRun', run.id);
  const picks = (await picksWhere(tx, eq(magneticPicks.runId, run.id))).map(({ pick }) => pick);
  const numbers = new Set(picks.map(({ number }) => number));
  const unknown = dropped.find((number) => !numbers.has(number));
  if (unknown !== undefined)
    throw new AppError('invalid', { key: 'runs.noSuchPick', values: { run: id, number: unknown } });

  const leftOut = new Set(dropped);
  const isChosen = ({ number, amplitudeNt }: MagneticPick): boolean =>
    amplitudeNt >= thresholdNt && !leftOut.has(number);
  const plan = await planAcceptance(tx, run, picks.filter(isChosen));
  const current = await currentBeside(tx, run);
  const fromNt = raisedFrom(decision, current);
  const count = Math.max(dropped.length, plan.superseded.length);
  if (!reason && fromNt !== undefined)
    throw new AppError('reason-needed', { key: 'runs.raised', values: { fromNt, thresholdNt } });
  if (!reason && count > 0)
    throw new AppError('reason-needed', { key: 'runs.dropped', values: { count } });

  const refused = picks.filter(
    (pick) => !isChosen(pick) && pick.amplitudeNt >= Math.min(defaultNt, thresholdNt),
  );
  const superseded = await applyPlan(change, run, plan, refused);
  const counts = { added: plan.added.length, kept: plan.kept.length, superseded };
  const [by, at] = [actorName(actor), new Date().toISOString()];
  const acceptances = [...run.acceptances, { by, at, thresholdNt, dropped, reason, ...counts }];
  await tx.update(magneticRuns).set({ isCurrent: false }).where(isCurrentOf(run));
  await tx
    .update(magneticRuns)
    .set({ isCurrent: true, acceptances, unsearched: unsearched ?? sql`null` })
    .where(eq(magneticRuns.id, run.id));
  await showMap(change, run.id);
  const details = { id, thresholdNt, ...counts };
  await recordHistory(change, { flightId, action: 'run-accepted', note: reason, details });
  await resultsArrived(change, flightId);

  if (JSON.stringify(current?.unsearched ?? null) === JSON.stringify(unsearched)) return;
  touched.flights.push({ id: flightId });
  touched.coverageEdit = { note: reason, cause: 'run', flightId };
}

/**
 * Makes a run's picks its flight's results. A run that was accepted before is left as it is, unless
 * another threshold or other picks are named, or its flight awaits results again.
 */
export async function acceptRun(
  actor: Actor,
  id: string,
  input: unknown,
  locale: Locale,
): Promise<MagneticRun> {
  const found = await requireRun(actor, id, 'change');
  const given = parseInput(acceptRun.body, input);
  const threshold = await thresholdOf(found, given.thresholdNt);
  const { thresholdNt, defaultNt } = threshold;
  if (thresholdNt > defaultNt && isBlindAt(found, thresholdNt))
    throw new AppError('invalid', { key: 'runs.tooHigh', values: { thresholdNt } });
  const dropped = [...new Set(given.dropped)].sort((a, b) => a - b);
  const isBare = given.thresholdNt === undefined && dropped.length === 0;

  await changeMission(actor, found, async (change) => {
    const { tx } = change;
    const run = await requireRun(actor, id, 'change', tx);
    const flight = await requireFlight(actor, formatId('flight', run.flightId), 'change', tx);
    if ((await keptLog(tx, flight))?.source !== run.source) throw logReplaced(run);

    const last = run.acceptances.at(-1);
    const isSame = last?.thresholdNt === thresholdNt && `${last.dropped}` === `${dropped}`;
    if (last && run.isCurrent && (isBare || isSame)) return resultsArrived(change, flight.id);
    // A late retry must not bring back a run that another has since replaced.
    if (last && isBare && flight.resultsAt) return;
    await accept(change, run, { ...threshold, dropped, reason: given.reason || null });
  });
  return describeRun(found.id, locale);
}
acceptRun.body = runAcceptance;
