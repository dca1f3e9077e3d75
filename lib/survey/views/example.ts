import { and, eq } from 'drizzle-orm';
import { requireStaff, type Actor, type PersonActor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { detections, missions, zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { cast, MISSION_RADIUS_KM } from '@/lib/example/cast';
import { loggedFlights, type LoggedFlight } from '@/lib/example/flights';
import { exampleZones, OPEN_SEA, positionOf, SIGNED_OFF, trees } from '@/lib/example/ground';
import { mosaicFile, mosaicOf } from '@/lib/example/mosaics';
import { fieldObjects, type FieldObject } from '@/lib/example/objects';
import * as files from '@/lib/example/raw-files';
import { distanceM } from '@/lib/geo/geodesic';
import { translator, type Translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { formatId } from '@/lib/records/ids';
import type { Mission } from '@/lib/records/schemas/mission';
import type { Target } from '@/lib/records/schemas/target';
import { isOpen } from '@/lib/records/vocabulary';
import { changeMission, changeNoMission } from '@/lib/survey/change';
import { updateDerived } from '@/lib/survey/derived';
import { decideFinding } from '@/lib/survey/features/digs/findings/decide';
import { listFindings } from '@/lib/survey/features/digs/findings/read';
import { issueDigList } from '@/lib/survey/features/digs/lists/issue';
import { takeResults } from '@/lib/survey/features/digs/sheets/results';
import { createFlight } from '@/lib/survey/features/flights/create';
import { putTrack } from '@/lib/survey/features/flights/track';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { addLayer } from '@/lib/survey/features/layers/add';
import { processAndAccept } from '@/lib/survey/features/magnetics/start';
import { getMission } from '@/lib/survey/features/missions/read';
import { updateMission } from '@/lib/survey/features/missions/write';
import { getTarget, listTargets } from '@/lib/survey/features/targets/read';
import { reviewTargets } from '@/lib/survey/features/targets/review';
import { importSeeds } from '@/lib/survey/features/trials/import-seeds';
import { revealTrial } from '@/lib/survey/features/trials/reveal';
import { listZones } from '@/lib/survey/features/zones/read';
import { addExclusion } from '@/lib/survey/features/zones/requirements';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { eraseDetections } from '@/lib/survey/store/detections';
import { insertMission } from '@/lib/survey/store/missions';
import { within } from '@/lib/survey/store/permissions';
import { eraseZones } from '@/lib/survey/store/zones';

// The example's story, told to the console through the use cases and files that people use.

/** A trial is blind only if its planter reviews nothing, so the story needs two people. */
function player(role: 'admin' | 'operator'): PersonActor {
  return { kind: 'person', id: cast[role], email: cast[role], role, allMissions: true };
}
const [admin, operator] = [player('admin'), player('operator')];

/** A use case's last two arguments. The request only carries the bytes, and is never sent. */
function sending({ name, bytes }: files.RawFile, options = {}): [query: object, Request] {
  const request = new Request('http://localhost', { method: 'POST', body: new Uint8Array(bytes) });
  return [{ filename: name, ...options }, request];
}

async function zoneId(missionId: string, key: string): Promise<string> {
  const made = await listZones(operator, missionId);
  return made[exampleZones.findIndex((zone) => zone.key === key)]?.id ?? '';
}

async function fly(missionId: string, flight: LoggedFlight, t: Translator): Promise<void> {
  const name = t(`exampleSurvey.sensors.${flight.key}`);
  const { id } = await createFlight(operator, missionId, { name, ...flight.settings });
  await putTrack(operator, id, ...sending(files.logFile(flight)));
  const mosaic = mosaicOf(flight.settings.sensor);
  if (!mosaic) {
    await processAndAccept(operator, id);
    return;
  }
  const sent = sending(await mosaicFile(mosaic), { flight: id });
  const layer = await addLayer(operator, missionId, ...sent, 'en', { atOnce: true });
  const boxes = files.boxesFile(flight, mosaic);
  await importFile(operator, missionId, ...sending(boxes, { layer: layer.id }));
}

/** The console's targets, most urgent first, each with what really lies there. */
async function targetsOf(missionId: string): Promise<(Target & { object: FieldObject })[]> {
  const { items } = await listTargets(operator, missionId, { limit: 2 * fieldObjects.length });
  return items.flatMap((target) => {
    const object = fieldObjects.find(
      ({ at }) => distanceM(positionOf(at), target) < target.searchRadiusM,
    );
    return object ? [{ ...target, object }] : [];
  });
}

async function review(missionId: string): Promise<void> {
  const targets = await targetsOf(missionId);
  for (const status of ['CONFIRMED', 'DISMISSED']) {
    const judged = targets.filter(({ object }) => object.verdict === status);
    await reviewTargets(operator, missionId, {
      status,
      items: judged.map(({ id, version }) => ({ id, version })),
    });
  }
}

async function dig(missionId: string, t: Translator): Promise<void> {
  const open = (await targetsOf(missionId)).filter(({ status }) => isOpen(status));
  const list = await issueDigList(operator, missionId, {
    name: t('exampleSurvey.records.list'),
    targets: open.map(({ id }) => id),
  });
  await takeResults(operator, list.id, ...sending(files.digSheetFile(open)));
  const note = t('exampleSurvey.records.seed');
  const { items } = await listFindings(admin, missionId, { state: 'queued' });
  for (const { id, targetId } of items.filter(({ outcome }) => outcome === 'seed')) {
    const { version } = await getTarget(admin, targetId);
    await decideFinding(admin, id, { decision: 'accept', note, version });
  }
}

/** Takes a new, empty mission to where the story ends. */
async function workExample(missionId: string, t: Translator): Promise<void> {
  await importFile(operator, missionId, ...sending(files.zonesFile(t)));
  await importSeeds(admin, missionId, ...sending(files.seedsFile()));
  await updateMission(operator, missionId, { status: 'ACTIVE' });
  await addExclusion(operator, await zoneId(missionId, trees.zone), {
    geometry: trees.geometry,
    reason: t('exampleSurvey.records.trees'),
  });
  for (const flight of loggedFlights()) await fly(missionId, flight, t);
  await review(missionId);
  await dig(missionId, t);
  await signOffZone(operator, await zoneId(missionId, SIGNED_OFF), {});
  await revealTrial(admin, missionId);
}

/** An invented survey in open sea, made by the same steps that an operator takes. */
export async function createExample(actor: Actor, locale: Locale): Promise<Mission> {
  requireStaff(actor);
  const t = translator(locale);
  const row = await changeNoMission(actor, async (change) => {
    if ((await change.tx.$count(missions, eq(missions.example, true))) > 0)
      throw new AppError('conflict', { key: 'records.exampleExists' });
    return insertMission(change, {
      ...OPEN_SEA,
      location: t('console.invented.survey'),
      radiusKm: MISSION_RADIUS_KM,
      example: true,
    });
  });
  const id = formatId('mission', row.id);
  await workExample(id, t);
  return getMission(actor, id);
}

export async function removeExample(actor: Actor): Promise<void> {
  requireStaff(actor);
  const db = await database();
  const [example] = await db
    .select()
    .from(missions)
    .where(and(eq(missions.example, true), within(actor)));
  if (!example) throw new AppError('not-found');
  await changeMission(actor, example, async (change) => {
    const { tx } = change;
    await eraseDetections(change, eq(detections.missionId, example.id));
    // Other missions' zones may have counted them.
    await updateDerived(change);
    await eraseZones(change, eq(zones.missionId, example.id));
    await tx.delete(missions).where(eq(missions.id, example.id));
  });
}
