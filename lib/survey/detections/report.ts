import type { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { AppError } from '@/lib/errors/app-error';
import { checkInput, parseInput } from '@/lib/errors/parse-input';
import type { Phrase } from '@/lib/errors/phrase';
import { formatId } from '@/lib/records/ids';
import { outsideMission, type MissionArea } from '@/lib/records/mission-area';
import {
  MAX_BATCH,
  newDetection,
  newFlightDetection,
  type Admitted,
} from '@/lib/records/schemas/detection';
import { resultsQuery } from '@/lib/records/schemas/flight';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { changeMission, record, type Change } from '@/lib/survey/change';
import { requireFlightVersion } from '@/lib/survey/flights/joining';
import { resultsArrived } from '@/lib/survey/flights/results';
import { missingFrom, recountSkippedRows } from '@/lib/survey/imports/skipped-rows';
import { once, type Idempotency } from '@/lib/survey/once';
import { categorise } from '@/lib/survey/ordnance-types';
import { requireFlight, requireMission } from '@/lib/survey/permissions';
import { noteAlsoReported } from './also-reported';
import { insertDetections } from './insert';
import { matchItems } from './repeats';
import { storedAt, type Scope } from './stored-at';

type ItemSchema = typeof newDetection | typeof newFlightDetection;

/** Members that the route's schema does not name become attributes. */
function toReported(item: z.infer<ItemSchema>, { shape }: ItemSchema): ReportedDetection {
  const fields: Record<string, unknown> = {};
  const kept = new Map(Object.entries(item.attributes ?? {}));
  for (const [given, value] of Object.entries(item)) {
    let name = given;
    while (kept.has(name)) name += '_';
    if (Object.hasOwn(shape, given)) fields[given] = value;
    else kept.set(name, value);
  }
  const attributes = kept.size > 0 ? Object.fromEntries(kept) : undefined;
  return { ...fields, lat: item.lat, lon: item.lon, attributes };
}

function checkItems(input: unknown, schema: ItemSchema, mission: MissionArea): ReportedDetection[] {
  if (!Array.isArray(input)) throw new AppError('invalid', { key: 'records.notAnArray' });
  if (input.length > MAX_BATCH)
    throw new AppError('invalid', { key: 'records.tooMany', values: { limit: MAX_BATCH } });

  const outside = outsideMission(mission);
  const reported: ReportedDetection[] = [];
  const faults: { index: number; ref?: string; path: string; reason: Phrase }[] = [];
  input.forEach((item: { ref?: unknown } | null, index) => {
    const named = {
      index,
      ref: typeof item?.ref === 'string' ? item.ref.slice(0, 200) : undefined,
    };
    const checked = checkInput(schema, item);
    if (checked.fields) {
      faults.push(
        ...checked.fields.map(({ path, reason }) => ({
          ...named,
          path: `[${index}]${path && `.${path}`}`,
          reason,
        })),
      );
      return;
    }
    const reason = outside(checked.data);
    if (reason) faults.push({ ...named, path: `[${index}]`, reason });
    else reported.push(toReported(checked.data, schema));
  });
  if (faults.length > 0) throw new AppError('invalid', { key: 'records.badItems', fields: faults });
  return reported;
}

async function admit(change: Change, scope: Scope, items: ReportedDetection[]): Promise<Admitted> {
  const { missionId, flightId } = scope;
  const named = items.filter(({ ref }) => ref);
  const { matches, fresh } = matchItems(await storedAt(change.tx, scope, named), items);

  let firstId = 0;
  if (fresh.length > 0) {
    firstId = await insertDetections(change, missionId, fresh, { flightId });
    const details = { count: fresh.length };
    await record(change, [
      { missionId, flightId: flightId ?? undefined, action: 'detections-added', details },
    ]);
  }
  const repeated = new Map<number, ReportedDetection>();
  items.forEach((item, index) => {
    const match = matches[index];
    if (typeof match === 'object' && !repeated.has(match.id)) repeated.set(match.id, item);
  });
  await noteAlsoReported(change.tx, repeated, flightId);

  const ids = matches.map((match) => (typeof match === 'number' ? firstId + match : match.id));
  return {
    added: fresh.length,
    repeats: items.length - fresh.length,
    ids: ids.map((id) => formatId('detection', id)),
  };
}

/** Takes detections of no flight from a sensor or an operator: all of them, or none. */
export async function reportDetections(
  actor: Actor,
  missionId: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Admitted> {
  const mission = await requireMission(actor, missionId, 'report');
  const items = checkItems(input, newDetection, mission);
  const scope = { missionId: mission.id, flightId: null };
  return changeMission(
    actor,
    mission,
    once(idempotency, (change) => admit(change, scope, items)),
  );
}

/** Takes a flight's results. An empty list is a result too: its data was looked at, and held nothing. */
export async function reportFlightDetections(
  actor: Actor,
  flightId: string,
  input: unknown,
  idempotency?: Idempotency,
  query: unknown = {},
): Promise<Admitted> {
  const { id, missionId } = await requireFlight(actor, flightId, 'report');
  const { version } = parseInput(resultsQuery, query);
  const mission = await requireMission(actor, formatId('mission', missionId), 'report');
  const { rows: items } = await categorise(checkItems(input, newFlightDetection, mission));
  return changeMission(
    actor,
    mission,
    once(idempotency, async (change) => {
      requireFlightVersion(await requireFlight(actor, flightId, 'report', change.tx), version);
      const admitted = await admit(change, { missionId, flightId: id }, items);
      await resultsArrived(change, id);
      if (admitted.added > 0) await recountSkippedRows(change, missionId, missingFrom(id));
      return admitted;
    }),
  );
}
