import { and, eq, inArray } from 'drizzle-orm';
import { type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { pictures } from '@/lib/db/schema/photos';
import { readSnapshot } from '@/lib/db/snapshot';
import { readWholeFile } from '@/lib/files';
import { widened } from '@/lib/geo/offset';
import type { Box } from '@/lib/geo/position';
import { formatId } from '@/lib/records/ids';
import type { Finding } from '@/lib/records/schemas/finding';
import type { HistoryEntry } from '@/lib/records/schemas/history';
import type { Target } from '@/lib/records/schemas/target';
import { openStatuses } from '@/lib/records/vocabulary';
import {
  findsOf,
  firstOf,
  mostListed,
  photosShown,
  reportContents,
  type HazardKind,
  type ReportContents,
} from '@/lib/report/contents';
import { closeUpBox, zonesForCloseUps } from '@/lib/report/map/frame';
import type { MapContents, MissionSnapshot } from '@/lib/report/snapshot';
import { detectionBounds, streamDetections } from '@/lib/survey/features/detections/read';
import { getDigFigures } from '@/lib/survey/features/digs/findings/read';
import { listFlights } from '@/lib/survey/features/flights/read';
import { acceptedRunsOf } from '@/lib/survey/features/magnetics/read';
import { listHistory } from '@/lib/survey/features/missions/history';
import { getMission } from '@/lib/survey/features/missions/read';
import { viewTargets } from '@/lib/survey/features/targets/map';
import { streamTargets } from '@/lib/survey/features/targets/read';
import { revealedTrial } from '@/lib/survey/features/trials/read';
import { getMissionCoverage, streamGaps } from '@/lib/survey/features/zones/coverage';
import { viewCoverage } from '@/lib/survey/features/zones/coverage-map';
import { listZones } from '@/lib/survey/features/zones/read';
import { findingsOf } from '@/lib/survey/store/findings';
import { requireMission } from '@/lib/survey/store/permissions';
import { holdBatches } from '@/lib/survey/views/export';
import { getSummary } from '@/lib/survey/views/summary';
import { planPictures } from './pictures';

/**
 * Whoever asks for a report, it is read with the right to read this one mission and no more. So it
 * holds nothing that only staff may see, and nothing of another mission.
 */
function readerOf(missionId: number): Actor {
  return {
    kind: 'key',
    id: 'report',
    name: 'report',
    canRead: true,
    canWrite: false,
    missions: [missionId],
  };
}

async function* streamHistory(reader: Actor, id: string): AsyncGenerator<HistoryEntry[]> {
  let cursor: string | undefined;
  do {
    const page = await listHistory(reader, id, { cursor, limit: 1000 }, { withOutlines: false });
    yield page.items;
    cursor = page.next ?? undefined;
  } while (cursor);
}

async function photosOf(missionId: number, findings: Finding[]): Promise<Map<string, Uint8Array>> {
  const shown = [...photosShown(findsOf(findings))];
  const db = await database();
  const found = await db
    .select({ hash: pictures.hash, thumbnail: pictures.thumbnail })
    .from(pictures)
    .where(and(eq(pictures.missionId, missionId), inArray(pictures.hash, shown)));
  const jpegs = new Map<string, Uint8Array>();
  for (const { hash, thumbnail } of found) jpegs.set(hash, await readWholeFile(thumbnail));
  return jpegs;
}

type Facts = Omit<MissionSnapshot, 'gaps' | 'targets' | 'detections' | 'history'>;

async function readFacts(actor: Actor, missionId: number): Promise<Facts> {
  const madeAt = new Date().toISOString();
  const [reader, id] = [readerOf(missionId), formatId('mission', missionId)];
  const db = await database();

  const mapOf = async (hazardsIn: Box | null, groundIn?: Box): Promise<MapContents> => ({
    open: await viewTargets(reader, id, { status: 'OPEN', ...hazardsIn }),
    ground: await viewCoverage(reader, id, groundIn),
  });

  // A zone's status tells of other missions' hazards, so it is no more exact than on the actor's screen.
  const zones = await listZones(actor, id);
  const { threatLevel, coverageRateKm2PerHour, targets } = await getSummary(actor, {
    mission: id,
  });
  const bounds = await detectionBounds(reader, id);
  const map = await mapOf(bounds && widened(bounds, 1));
  const closeUps: Facts['closeUps'] = [];
  for (const zone of zonesForCloseUps(zones, map.open)) {
    const box = closeUpBox(zone);
    closeUps.push({ zoneId: zone.id, ...(await mapOf(box, box)) });
  }
  const findings = await findingsOf(db, missionId);
  return {
    ...{ madeAt, zones, map, closeUps, findings },
    mission: await getMission(reader, id),
    summary: { threatLevel, coverageRateKm2PerHour, targets },
    flights: await listFlights(reader, id),
    magneticRuns: await acceptedRunsOf(missionId),
    coverage: await getMissionCoverage(reader, id, { limit: 0 }),
    digs: await getDigFigures(reader, id),
    photos: await photosOf(missionId, findings),
    trial: await revealedTrial(db, missionId),
  };
}

/** All that a pack holds. Call it inside `readSnapshot`, having checked the actor. */
export async function readWholeMission(actor: Actor, missionId: number): Promise<MissionSnapshot> {
  const [reader, id] = [readerOf(missionId), formatId('mission', missionId)];
  return {
    ...(await readFacts(actor, missionId)),
    gaps: await holdBatches(streamGaps(missionId)),
    targets: await holdBatches(await streamTargets(reader, id)),
    detections: await holdBatches(await streamDetections(reader, id)),
    history: await holdBatches(streamHistory(reader, id)),
  };
}

/** The mission as it stands at one moment, so that a review made meanwhile cannot hide a hazard. */
export async function getReport(
  actor: Actor,
  id: string,
  of: HazardKind = 'targets',
): Promise<ReportContents> {
  const { report, drawPictures } = await readSnapshot(async () => {
    const { id: missionId } = await requireMission(actor, id, 'read');
    const reader = readerOf(missionId);
    async function* firstOpen<Item>(
      stream: (actor: Actor, id: string, query: object) => Promise<AsyncIterable<Item[]>>,
    ): AsyncGenerator<Item[]> {
      for (const status of openStatuses.toReversed())
        yield await firstOf(await stream(reader, id, { status }), mostListed.hazards);
    }
    async function* targets(): AsyncGenerator<Target[]> {
      yield* firstOpen(streamTargets);
      yield* await streamTargets(reader, id, { status: 'REMOVED' });
    }
    const lists = {
      gaps: streamGaps(missionId),
      targets: targets(),
      detections: firstOpen(streamDetections),
      history: streamHistory(reader, id),
    };
    const contents = await reportContents({ ...(await readFacts(actor, missionId)), ...lists }, of);
    const draw = await planPictures(await database(), missionId, async () => contents);
    return { report: contents, drawPictures: draw };
  });
  return { ...report, pictures: await drawPictures() };
}
