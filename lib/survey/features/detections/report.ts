import type { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { AppError } from '@/lib/errors/app-error';
import { checkInput, parseInput } from '@/lib/errors/parse-input';
import type { Phrase } from '@/lib/errors/phrase';
import { isSizeField, sizeAmong, sizeFields } from '@/lib/formats/fields/sizes';
import { formatId } from '@/lib/records/ids';
import { outsideMission, type MissionArea } from '@/lib/records/mission-area';
import {
  MAX_BATCH,
  newDetection,
  newDetections,
  type Admitted,
} from '@/lib/records/schemas/detection';
import { resultsQuery } from '@/lib/records/schemas/flight';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { changeMission } from '@/lib/survey/change';
import { addDetections } from '@/lib/survey/derived/targets/arrivals';
import { recordHistory } from '@/lib/survey/store/history';
import type { Idempotency } from '@/lib/survey/store/idempotency';
import { requireFlight, requireMission } from '@/lib/survey/store/permissions';
import { assertFlightVersion, resultsArrived } from '@/lib/survey/store/results';
import { noteAlsoReported } from '@/lib/survey/store/sources/sources';
import type { Change } from '@/lib/survey/store/touched';
import { categorise } from './ordnance-types';
import { matchItems } from './repeats';
import { storedAt } from './stored-at';

/** Members that the schema does not name become attributes. */
function toReported(item: z.infer<typeof newDetection>): ReportedDetection {
  const fields: Record<string, unknown> = {};
  const kept = new Map(Object.entries(item.attributes ?? {}));
  for (const [given, value] of Object.entries(item)) {
    let name = given;
    while (kept.has(name)) name += '_';
    const fits = !isSizeField(given) || value == null || (typeof value === 'number' && value >= 0);
    if (fits && Object.hasOwn(newDetection.shape, given)) fields[given] = value;
    else kept.set(name, value);
  }
  const attributes = kept.size > 0 ? Object.fromEntries(kept) : undefined;
  if (attributes) for (const field of sizeFields) fields[field] ??= sizeAmong(field, attributes);
  return { ...fields, lat: item.lat, lon: item.lon, attributes };
}

/** Each item is parsed by itself, so that a refusal names every bad one. */
async function checkItems(
  { element }: typeof newDetections,
  input: unknown,
  mission: MissionArea,
): Promise<ReportedDetection[]> {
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
    const checked = checkInput(element, item);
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
    else reported.push(toReported(checked.data));
  });
  if (faults.length > 0) throw new AppError('invalid', { key: 'records.badItems', fields: faults });
  return (await categorise(reported)).rows;
}

async function admit(
  change: Change,
  flightId: number | null,
  items: ReportedDetection[],
): Promise<Admitted> {
  const scope = { missionId: change.missionId, flightId };
  const named = items.filter(({ ref }) => ref);
  const { matches, fresh } = matchItems(await storedAt(change.tx, scope, named), items);

  let firstId = 0;
  if (fresh.length > 0) {
    firstId = await addDetections(change, fresh, { flightId });
    if (flightId !== null) change.touched.newRowsFor.add(flightId);
    const details = { count: fresh.length };
    await recordHistory(change, {
      flightId: flightId ?? undefined,
      action: 'detections-added',
      details,
    });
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
  const items = await checkItems(reportDetections.body, input, mission);
  return changeMission(actor, mission, (change) => admit(change, null, items), { idempotency });
}

reportDetections.body = newDetections;

/** Takes a flight's results. An empty list is a result too: its data was looked at, and held nothing. */
export async function reportFlightDetections(
  actor: Actor,
  flightId: string,
  input: unknown,
  idempotency?: Idempotency,
  query: unknown = {},
): Promise<Admitted> {
  const { id, missionId } = await requireFlight(actor, flightId, 'report');
  const { version } = parseInput(reportFlightDetections.query, query);
  const mission = await requireMission(actor, formatId('mission', missionId), 'report');
  const items = await checkItems(reportFlightDetections.body, input, mission);
  return changeMission(
    actor,
    mission,
    async (change) => {
      assertFlightVersion(await requireFlight(actor, flightId, 'report', change.tx), version);
      const admitted = await admit(change, id, items);
      await resultsArrived(change, id);

      return admitted;
    },
    { idempotency },
  );
}
reportFlightDetections.query = resultsQuery;

reportFlightDetections.body = newDetections;
