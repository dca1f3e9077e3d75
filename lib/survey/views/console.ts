import { createHash } from 'node:crypto';
import { and, asc, eq, ne, sql, sum } from 'drizzle-orm';
import { isAdmin, isLimited, isStaff, type Actor } from '@/lib/access/actor';
import { countLiveKeys } from '@/lib/access/sensor-keys';
import { database } from '@/lib/db';
import { jobs } from '@/lib/db/schema/jobs';
import { groundApprovals, missions, zones } from '@/lib/db/schema/survey';
import { trials } from '@/lib/db/schema/trials';
import { readSnapshot } from '@/lib/db/snapshot';
import type { Mission, MissionFilters } from '@/lib/records/schemas/mission';
import type { Radar, Summary } from '@/lib/records/schemas/summary';
import type { Zone, ZoneBrief } from '@/lib/records/schemas/zone';
import type { MissionLabel } from '@/lib/records/vocabulary';
import { listMissions } from '@/lib/survey/features/missions/read';
import { matches } from '@/lib/survey/features/missions/search';
import { leadingZones } from '@/lib/survey/features/zones/read';
import { seenBy } from '@/lib/survey/features/jobs/jobs';
import { hasPendingWork, isHolding } from '@/lib/survey/store/pending-work';
import { ofMissionsWithin, readableBy } from '@/lib/survey/store/permissions';
import { getRadar } from './radar';
import { getSummary } from './summary';
import { awaitedApprovals, getToday, newEnquiries, stoppedLists, type Today } from './today';

const MISSIONS_LISTED = 25;
const ZONES_LISTED = 50;

type ClearTerms = 'basis' | 'sensors' | 'excludedM2';

export type ZoneShape = Pick<Zone, 'id' | 'status' | 'geometry' | ClearTerms>;

/** All that Mission Control's panels draw. */
export interface ConsoleView {
  /** Present when the figures are the fixed sample, which has no mission pages to hold its map. */
  sample: { shapes: ZoneShape[] } | null;
  canChange: boolean;
  now: string;
  today: Today;
  summary: Summary;
  filters: MissionFilters;
  /** The page of the list that holds the selected mission. */
  missions: Pick<
    Mission,
    | 'id'
    | 'location'
    | 'status'
    | 'openTargets'
    | 'progress'
    | 'basis'
    | 'example'
    | 'activatedAt'
    | 'completedAt'
    | 'archivedAt'
    | MissionLabel
  >[];
  allMissions: { total: number; active: number; hasExample: boolean; page: number; pages: number };
  /** What is in the archive. Its open targets count in the summary. */
  archive: { missions: number; openTargets: number };
  zones: Pick<
    ZoneBrief,
    'id' | 'missionId' | 'name' | 'status' | 'centre' | 'lastScanAt' | ClearTerms
  >[];
  unlistedZones: number;
  /** The selected mission, which Mission Time follows, and the selected zone, which the radar does. */
  missionId: string | null;
  zoneId: string | null;
  radar: Radar | null;
}

interface Wanted extends MissionFilters {
  mission?: string;
  zone?: string;
  /** A page of the list of missions, from 1. It selects that page's first, unless `mission` is given. */
  page?: number;
}

async function readConsoleView(actor: Actor, wanted: Wanted): Promise<ConsoleView> {
  const filters = { q: wanted.q, archived: wanted.archived };
  const all = await listMissions(actor, { archived: 'all' });
  const archived = all.filter(({ archivedAt }) => archivedAt);
  const hasRealMission = all.some(({ example }) => !example);
  const isWanted = matches(filters);
  const missions = all.filter((each) => isWanted(each) || each.id === wanted.mission);
  // Whoever opens the archive to trace a count finds it at the top.
  if (filters.archived === 'true')
    missions.sort((a, b) => Math.sign(b.openTargets) - Math.sign(a.openTargets));
  const summary = await getSummary(actor);
  const pages = Math.max(1, Math.ceil(missions.length / MISSIONS_LISTED));
  const wantedPage = Math.min(Math.trunc(wanted.page ?? 0), pages);
  const mission =
    missions.find(({ id }) => id === wanted.mission) ??
    missions[(wantedPage - 1) * MISSIONS_LISTED] ??
    missions.find(({ status, example }) => status === 'ACTIVE' && !example) ??
    missions.find(({ example }) => !example) ??
    missions[0];
  const zones = await leadingZones(actor, mission?.id, ZONES_LISTED);
  const zone =
    zones.items.find(({ id }) => id === wanted.zone) ??
    zones.items.find(({ missionId }) => missionId === mission?.id);
  const pageIndex = mission ? Math.floor(missions.indexOf(mission) / MISSIONS_LISTED) : 0;

  return {
    sample: null,
    canChange: isStaff(actor),
    now: new Date().toISOString(),
    today: await getToday(actor, { withExample: !hasRealMission }),
    summary,
    filters,
    missions: missions.slice(pageIndex * MISSIONS_LISTED, (pageIndex + 1) * MISSIONS_LISTED),
    allMissions: {
      total: all.length,
      active: all.filter(({ status, archivedAt }) => status === 'ACTIVE' && !archivedAt).length,
      hasExample: all.some(({ example }) => example),
      page: pageIndex + 1,
      pages,
    },
    archive: {
      missions: archived.length,
      openTargets: archived
        .filter(({ example }) => !example || !hasRealMission)
        .reduce((total, { openTargets }) => total + openTargets, 0),
    },
    zones: zones.items,
    unlistedZones: zones.total - zones.items.length,
    missionId: mission?.id ?? null,
    zoneId: zone?.id ?? null,
    radar: zone ? await getRadar(actor, zone.id) : null,
  };
}

export function getConsoleView(actor: Actor, wanted: Wanted): Promise<ConsoleView> {
  return readSnapshot(() => readConsoleView(actor, wanted));
}

/** A short text that changes whenever anything on the actor's console would, and at no other time. */
export async function getRevision(actor: Actor): Promise<string> {
  const readable = readableBy(actor);
  const db = await database();
  const revisions = await db
    .select({ id: missions.id, revision: missions.revision, version: missions.version })
    .from(missions)
    .where(readable)
    .orderBy(asc(missions.id));
  // A change to a hidden trial must refresh the consoles of admins, and of nobody else.
  const hidden = isAdmin(actor) && (await db.select({ sum: sum(trials.revision) }).from(trials));
  const working = await db
    .select({ id: jobs.id, state: jobs.state })
    .from(jobs)
    .where(and(ne(jobs.state, 'READY'), seenBy(actor)))
    .orderBy(jobs.id);
  const held = await db
    .select({ id: zones.id })
    .from(zones)
    .innerJoin(missions, eq(missions.id, zones.missionId))
    .where(and(sql`exists (select from jobs where ${isHolding})`, readable, hasPendingWork))
    .orderBy(zones.id);
  const approved =
    isLimited(actor) &&
    (await db
      .select()
      .from(groundApprovals)
      .where(ofMissionsWithin(actor, groundApprovals.missionId))
      .orderBy(groundApprovals.missionId));
  const state = JSON.stringify([
    actor,
    revisions,
    hidden,
    working,
    held,
    await newEnquiries(actor),
    await awaitedApprovals(actor),
    await stoppedLists(actor),
    approved,
    await countLiveKeys(actor),
  ]);
  return createHash('sha256').update(state).digest('base64url').slice(0, 16);
}
