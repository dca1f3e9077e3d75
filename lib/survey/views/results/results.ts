import { and, eq, type SQL } from 'drizzle-orm';
import { isStaff, requireStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { missions } from '@/lib/db/schema/survey';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import { groupBy } from '@/lib/group-by';
import { monthsOf, type Period } from '@/lib/records/periods';
import {
  periodOf,
  resultsQuery,
  type Figures,
  type Narrowing,
  type Results,
} from '@/lib/records/schemas/results';
import { categories, labelKey, missionLabels, type MissionLabel } from '@/lib/records/vocabulary';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { readableBy, type MissionRow } from '@/lib/survey/store/permissions';
import { areasOf, type DatedArea } from './areas';
import { readTargetsAndFinds, type DatedTargets, type Find } from './finds';
import { readWorkedZones } from './zone-ground';

const MOST_MONTHS_LISTED = 24;

type Labelled = Pick<MissionRow, 'id' | 'location' | MissionLabel>;

/** Each counts for one mission on one day, so every way of grouping them adds up to the same total. */
type Entry = DatedArea | (DatedTargets & { kind: 'targets' }) | (Find & { kind: 'find' });

/** What these missions did in the period. It computes, so call it in a thread. */
async function readEntries(
  which: SQL,
  period: Period,
): Promise<{ counted: Labelled[]; entries: Entry[] }> {
  const { counted, zones, targets, finds } = await readSnapshot(
    async () => {
      const db = await database();
      const { id, location, client, funder, region } = missions;
      const found = await db
        .select({ id, location, client, funder, region })
        .from(missions)
        .where(and(which, eq(missions.example, false)))
        .orderBy(id);
      const ids = found.map((mission) => mission.id);
      return {
        counted: found,
        zones: await readWorkedZones(db, ids),
        ...(await readTargetsAndFinds(db, ids, period)),
      };
    },
    { mayBeLong: true },
  );
  const entries: Entry[] = [
    ...(await areasOf(zones, period)),
    ...targets.map((some) => ({ ...some, kind: 'targets' as const })),
    ...finds.map((find) => ({ ...find, kind: 'find' as const })),
  ];
  return { counted, entries };
}

function figuresOf(entries: Entry[] = []): Figures {
  const areas = { surveyed: 0, declared: 0, signedOff: 0, signedOffDeclared: 0 };
  const none = categories.map((category) => [category, 0]);
  const findsByCategory = Object.fromEntries(none) as Figures['findsByCategory'];
  let [targets, finds] = [0, 0];
  for (const entry of entries) {
    if (entry.kind === 'targets') targets += entry.count;
    else if (entry.kind === 'find') {
      finds++;
      findsByCategory[entry.category ?? 'unknown']++;
      // Whole square metres add up exactly.
    } else areas[entry.kind] += Math.round(entry.areaM2);
  }
  return {
    surveyedHa: areas.surveyed / 10_000,
    declaredHa: areas.declared / 10_000,
    signedOffHa: areas.signedOff / 10_000,
    signedOffDeclaredHa: areas.signedOffDeclared / 10_000,
    ...{ targets, finds, findsByCategory },
  };
}

function byMonth(entries: Entry[], period: Period): Results['byMonth'] {
  const grouped = groupBy(entries, ({ day }) => day.slice(0, 7));
  const years = Number(period.to.slice(0, 4)) - Number(period.from.slice(0, 4));
  const all = years <= MOST_MONTHS_LISTED / 12 && monthsOf(period);
  const months = all && all.length <= MOST_MONTHS_LISTED ? all : [...grouped.keys()].sort();
  return months.map((month) => ({ month, ...figuresOf(grouped.get(month)) }));
}

/** Largest first, and missions with no name last. A group is spelt as in its oldest mission. */
function byLabel(entries: Entry[], counted: Labelled[], label: MissionLabel): Results['byRegion'] {
  const names = new Map<number, string | null>();
  for (const same of groupBy(counted, (mission) => labelKey(mission[label])).values())
    for (const { id } of same) names.set(id, same[0]?.[label]?.trim() || null);
  return [...groupBy(entries, ({ missionId }) => names.get(missionId) ?? null)]
    .map(([name, own]) => ({ name, ...figuresOf(own) }))
    .sort(
      (a, b) =>
        Number(!a.name) - Number(!b.name) ||
        b.surveyedHa - a.surveyedHa ||
        String(a.name).localeCompare(String(b.name)),
    );
}

export interface ResultsWithFinds {
  results: Results;
  /** Oldest first. */
  finds: (Find & { mission?: Labelled })[];
}

interface Asked {
  actor: Actor;
  period: Period;
  only: Narrowing;
}

/** It computes, so call it in a thread. */
export async function readResults({ actor, period, only }: Asked): Promise<ResultsWithFinds> {
  // All are read, or two funders would each be told of the ground that their missions share.
  const { counted, entries: all } = await readEntries(readableBy(actor), period);
  const isAsked = (mission: Labelled): boolean =>
    missionLabels.every(
      (label) => !only[label] || labelKey(only[label]) === labelKey(mission[label]),
    );
  const byId = new Map(counted.filter(isAsked).map((mission) => [mission.id, mission]));
  const entries = all.filter(({ missionId }) => byId.has(missionId));
  return {
    results: {
      ...period,
      total: figuresOf(entries),
      byMonth: byMonth(entries, period),
      byRegion: byLabel(entries, counted, 'region'),
      byClient: byLabel(entries, counted, 'client'),
      byFunder: isStaff(actor) ? byLabel(entries, counted, 'funder') : null,
    },
    finds: entries
      .flatMap((entry) =>
        entry.kind === 'find' ? { ...entry, mission: byId.get(entry.missionId) } : [],
      )
      .sort((a, b) => a.day.localeCompare(b.day)),
  };
}

/** All that these missions have ever done. It computes, so call it in a thread. */
export async function readTotals(missionIds: number[]): Promise<Figures> {
  const ever = { from: '0001-01-01', to: '9999-12-31' };
  return figuresOf((await readEntries(isAnyOf(missions.id, missionIds), ever)).entries);
}

/** Checks the actor, and then the query. */
export function askedBy(actor: Actor, query: unknown): Asked {
  readableBy(actor);
  const { from, to, ...only } = parseInput(resultsQuery, query);
  // Anyone else could find out a funder by trying names.
  if (only.funder) requireStaff(actor);
  return { actor, period: periodOf({ from, to }), only };
}

/** What the missions that the actor may read did in a period, archived ones included. */
export async function getResults(actor: Actor, query: unknown = {}): Promise<Results> {
  return (await readResults(askedBy(actor, query))).results;
}
getResults.query = resultsQuery;
