import { eq } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { zones } from '@/lib/db/schema/survey';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { matchRows, placeKey } from '@/lib/survey/features/detections/repeats';
import { storedAt, type Scope } from '@/lib/survey/features/detections/stored-at';
import type { Kind } from '@/lib/survey/store/sources/sources';
import { correctedNames, type Correctable, type Stated } from '@/lib/survey/store/stated-values';
import { fingerprint, type ReportedZone } from '@/lib/survey/store/zones';

/** A stored detection or zone that a row of a file repeats. */
interface Repeated extends Correctable {
  id: number;
  /** How many times people have worked on it. */
  edits: number;
}

/** For each zone of a file, the stored zone that has, or first had, the same corners. */
async function matchZones(
  db: Database,
  missionId: number,
  reported: ReportedZone[],
): Promise<(Repeated | undefined)[]> {
  if (reported.length === 0) return [];
  const stored = await db
    .select()
    .from(zones)
    .where(eq(zones.missionId, missionId))
    .orderBy(zones.id);
  const byShape = new Map<string, Repeated[]>();
  for (const { id, name, attributes, version, ...zone } of stored) {
    const current = { name, attributes };
    const repeated = { id, edits: version - 1, current, first: null, fromFiles: [] };
    for (const shape of new Set([zone.fingerprint, fingerprint(zone.geometry)]))
      byShape.set(shape, [...(byShape.get(shape) ?? []), repeated]);
  }
  const taken = new Set<Repeated>();
  const matches: (Repeated | undefined)[] = [];
  for (const { geometry } of reported) {
    const match = byShape.get(fingerprint(geometry))?.find((zone) => !taken.has(zone));
    if (match) taken.add(match);
    matches.push(match);
  }
  return matches;
}

/** A row of the file that says again what is stored. */
export interface Repeat {
  kind: Kind;
  row: Stated;
  stored: Repeated;
  /** The names of the row's values that a correction takes. */
  differing: string[];
}

/** What importing a file would do to the records as they stand. */
export interface Plan {
  detections: ReportedDetection[];
  zones: ReportedZone[];
  repeats: Repeat[];
  /** How many of the new detections have a stored one's ref and position, but another sensor or time. */
  newSightings: number;
}

export interface Rows {
  /** As the file has them. Repeats are found by these, so a changed choice of category makes no row new. */
  detections: ReportedDetection[];
  /** The same, with the categories that the organisation chose. */
  categorised: ReportedDetection[];
  zones: ReportedZone[];
}

export async function planImport(
  db: Database,
  scope: Scope,
  rows: Rows,
  correction: boolean,
): Promise<Plan> {
  const stored = await storedAt(db, scope, rows.detections);
  const matches = await matchRows(stored, rows.detections, { correction });
  const zoneMatches = await matchZones(db, scope.missionId, rows.zones);

  const repeats: Repeat[] = [];
  function addRepeats(kind: Kind, all: Stated[], found: typeof zoneMatches): void {
    for (const [index, match] of found.entries()) {
      const row = all[index];
      if (!row || !match) continue;
      repeats.push({ kind, row, stored: match, differing: correctedNames(row, match) });
    }
  }
  addRepeats('detection', rows.categorised, matches);
  const zoneValues = rows.zones.map(({ name, attributes }) => ({ name, attributes }));
  addRepeats('zone', zoneValues, zoneMatches);

  const detections = rows.categorised.filter((_, index) => !matches[index]);
  const matched = new Set(matches);
  const unmatchedPlaces = new Set(
    stored
      .filter((one) => one.current.ref && !matched.has(one))
      .flatMap(({ current, first }) => [current, first ?? current].map(placeKey)),
  );
  return {
    detections,
    zones: rows.zones.filter((_, index) => !zoneMatches[index]),
    repeats,
    newSightings:
      unmatchedPlaces.size && detections.filter((row) => unmatchedPlaces.has(placeKey(row))).length,
  };
}

/** The stored detection of each row, once the plan's new ones have consecutive ids from `firstId`. */
export function idsOfRows(plan: Plan, categorised: ReportedDetection[], firstId: number): number[] {
  const repeated = new Map<object, number>(plan.repeats.map(({ row, stored }) => [row, stored.id]));
  let nextId = firstId;
  return categorised.map((row) => repeated.get(row) ?? nextId++);
}
