// The steps of a random sequence, on two missions that share their ground. Zones and exclusions are
// rectangles, and each track is one line from west to east, so the invariants need only arithmetic.
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { movedBy } from '@/lib/geo/offset';
import { formatId, idNumber } from '@/lib/records/ids';
import { reportDetections, reportFlightDetections } from '@/lib/survey/features/detections/report';
import { decideFinding } from '@/lib/survey/features/digs/findings/decide';
import { recordFinding, recordMissionItem } from '@/lib/survey/features/digs/findings/record';
import { issueDigList } from '@/lib/survey/features/digs/lists/issue';
import { createFlight } from '@/lib/survey/features/flights/create';
import { editFlight, takeBackResults, withdrawFlight } from '@/lib/survey/features/flights/edit';
import { putTrack } from '@/lib/survey/features/flights/track';
import { waiveSkippedRows } from '@/lib/survey/features/imports/skipped-rows';
import { storeImport } from '@/lib/survey/features/imports/store';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { createMission, updateMission } from '@/lib/survey/features/missions/write';
import { mergeTargets, splitTarget } from '@/lib/survey/features/targets/merge';
import { reviewTarget, reviewTargets, takeBackVerdict } from '@/lib/survey/features/targets/review';
import { addExclusion, withdrawExclusion } from '@/lib/survey/features/zones/requirements';
import { withdrawScan } from '@/lib/survey/features/zones/scans';
import { signOffZone, withdrawSignOff } from '@/lib/survey/features/zones/sign-off';
import { createZone, deleteZone, updateZone } from '@/lib/survey/features/zones/write';
import { fileRequest } from '@/test-support/flights';
import { plantLayer } from '@/test-support/layers';
import { scan } from '@/test-support/survey';
import { logOf, rectangle } from '@/test-support/tracks';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { detectionsOf, isOpen, missingRefs, ofMission, targetOfFinding, withId } from './state';

// In metres from the origin. No two edges meet, so rounding decides nothing.
const ZONES = [
  [0, 0, 20, 20],
  [10, 0, 30, 20],
  [0, 0, 12, 14],
  [36, 0, 50, 20],
];
const EXCLUDED = [-10, 15, 60, 21];
const LAYERS = [
  [-30, -4, 100, 27],
  [-30, -4, 100, 12],
];
/** How far east detections lie. At the two edges a search circle reaches into a zone from outside. */
const SITES = { clearOfZones: 70, first: 5.13, both: 15.13, westEdge: -1.03, eastEdge: 30.23 };
/** How far north a track runs. */
const TRACKS = { middle: 10, south: 2, north: 19, clearOfZones: 100 };

const note = 'Why';
let sites = 0;
let skips = 0;

/** Two missions round one centre, too far from any other pair to share a lock with it. */
export async function planGround(actor) {
  const origin = { lat: 10 + (sites % 80) / 2, lon: -170 + Math.floor(sites++ / 80) };
  const plan = async () =>
    idNumber('mission', (await createMission(actor, { location: 'Test field', ...origin })).id);
  return { actor, origin, missionIds: [await plan(), await plan()] };
}

/**
 * Each kind of step as a call, or as nothing if the state holds nothing to do it to. A step's numbers
 * choose among the records that there are, so it keeps a meaning when the sequence is shrunk.
 */
export function callsFor({ actor, origin, missionIds }, state, step) {
  const { pick, variant, site, sensor, track, status, outcome } = step;
  const one = (items) => items[pick % items.length];
  const oneOf = (...options) => options[variant % options.length];
  const on = (items, call) => items.length > 0 && (() => call(one(items)));
  const missionOf = (row) => formatId('mission', row.mission_id);
  const zoneId = ({ id }) => formatId('zone', id);
  const flightId = ({ id }) => formatId('flight', id);
  const targetId = ({ id }) => formatId('target', id);
  const asRead = (target) => ({ id: targetId(target), version: target.version });

  const mission = withId(state.missions, one(missionIds));
  const missionId = formatId('mission', mission.id);
  const { zones, flights, targets, imports } = state;
  const geometry = rectangle(origin, ...oneOf(...ZONES));
  const at = (spot) => movedBy(origin, SITES[site] + (spot % 2) * 0.7, 9.6 + (spot >> 1) * 0.7);
  // A spot always has the same ref, so some rows repeat earlier ones.
  const found = step.spots.map((spot) => ({ ...at(spot), ref: `${site}-${spot}` }));
  const position = at(step.spots[0] ?? 0);

  const importRows = (into, detections, flight, skipped = []) =>
    storeImport(
      actor,
      into,
      { filename: 'picks.csv', detections, zones: [], skipped, ignored: [] },
      { flight: flight ? formatId('flight', flight) : undefined },
    );
  const sendResults = (into, flight) =>
    variant % 2 === 0 && found.length > 0
      ? importRows(into, found, flight)
      : reportFlightDetections(actor, formatId('flight', flight), found);
  const sendTrack = (flight, north) => {
    const line = Array.from({ length: 12 }, (_, n) => [n * 10 - 20, north, n * 2]);
    return putTrack(actor, flight, {}, fileRequest(logOf(origin, line)));
  };
  const fly = (hasResults) => async () => {
    const settings = { sensor, swathM: 30, accuracyM: 0.4, maxHeightM: null };
    const { id } = await createFlight(actor, missionId, settings);
    // Results first, or the zones below would await them for a moment that no check sees.
    if (hasResults) await sendResults(missionId, idNumber('flight', id));
    if (track) await sendTrack(id, TRACKS[track]);
  };
  const allowsVerdict = {
    CONFIRMED: (target) => target.status === 'UNREVIEWED',
    DISMISSED: (target) => target.status === 'UNREVIEWED',
    REMOVED: (target) => target.status === 'CONFIRMED',
    UNREVIEWED: (target) => target.status !== 'UNREVIEWED',
  }[status];
  const pairs = targets.flatMap((a) =>
    ofMission(targets, a.mission_id).flatMap((b) =>
      a !== b && Math.abs(a.east - b.east) < 8 ? [[a, b]] : [],
    ),
  );
  const tracked = flights.filter((flight) => flight.north !== null);
  const unsigned = zones.filter((zone) => !zone.signed_off_at);
  const incomplete = imports.filter((file) => missingRefs(state, file).length > 0);

  return {
    fly: fly(true),
    flyWithoutResults: fly(false),
    sendResults: on(
      flights.filter((flight) => !flight.results_at),
      (flight) => sendResults(missionOf(flight), flight.id),
    ),
    sendTrack: on(flights, (flight) => sendTrack(flightId(flight), TRACKS[track ?? 'middle'])),
    importBoxes: on(flights, async (flight) => {
      const footprint = rectangle(origin, ...oneOf(...LAYERS));
      const layer = await plantLayer(actor, missionOf(flight), footprint, {
        flight: flightId(flight),
      });
      await layer.importBoxes();
    }),
    editFlight: on(variant < 8 && tracked.length > 0 ? tracked : flights, (flight) => {
      const swathM = flight.swath_m === 30 ? 13 : 30;
      const edit = oneOf({ swathM }, { sensor, maxHeightM: null }, { accuracyM: 3 }, { swathM });
      return editFlight(actor, flightId(flight), { ...edit, note });
    }),
    withdrawFlight: on(flights, (flight) => withdrawFlight(actor, flightId(flight), { note })),
    takeBackResults: on(
      flights.filter((flight) => flight.results_at),
      (flight) => takeBackResults(actor, flightId(flight), { note }),
    ),

    report: on(found, () => reportDetections(actor, missionId, found)),
    import: on(found, () => importRows(missionId, found)),
    undoImport: on(imports, (file) =>
      undoImport(actor, missionOf(file), formatId('import', file.id)),
    ),
    skipRow: () => {
      const good = { ...movedBy(origin, SITES.clearOfZones, 5), ref: `good-${++skips}` };
      const skipped = [{ at: { values: { suffix: ` (skipped-${skips})` } } }];
      const flight = one(flights);
      const into = flight ? missionOf(flight) : missionId;
      return importRows(into, [good], oneOf(flight?.id, flight?.id, null), skipped);
    },
    importSkippedRow: on(incomplete, (file) => {
      const row = { ...position, ref: missingRefs(state, file)[0] };
      return importRows(missionOf(file), [row], file.flight_id);
    }),
    waive: on(incomplete, (file) =>
      waiveSkippedRows(actor, missionOf(file), formatId('import', file.id), { reason: note }),
    ),
    move: on(state.detections, ({ id }) =>
      correctDetection(actor, formatId('detection', id), { ...position, note }),
    ),

    review: on(targets.filter(allowsVerdict), (target) =>
      reviewTarget(actor, targetId(target), { status, note, version: target.version }),
    ),
    closeAll: on(targets.filter(isOpen), (target) => {
      const alike = ofMission(targets, target.mission_id).filter((t) => t.status === target.status);
      const verdict = target.status === 'CONFIRMED' ? 'REMOVED' : 'DISMISSED';
      return reviewTargets(actor, missionOf(target), { items: alike.map(asRead), status: verdict });
    }),
    takeBackVerdict: on(
      targets.filter((target) => target.can_take_back),
      (target) => takeBackVerdict(actor, targetId(target), { version: target.version }),
    ),
    merge: on(pairs, ([kept, other]) =>
      mergeTargets(actor, targetId(kept), { targets: [asRead(other)], version: kept.version }),
    ),
    split: on(
      targets.filter((target) => detectionsOf(state, target).length > 1),
      (target) => {
        const detections = [formatId('detection', oneOf(...detectionsOf(state, target)).id)];
        return splitTarget(actor, targetId(target), { detections, version: target.version });
      },
    ),

    issueList: on(targets, (target) =>
      issueDigList(actor, missionOf(target), {
        targets: ofMission(targets, target.mission_id).map(targetId),
      }),
    ),
    finding: on(targets, (target) => {
      const more = oneOf({ wholeRadius: true }, {}, { wholeRadius: true }, position);
      return recordFinding(actor, targetId(target), { id: randomUUID(), outcome, ...more });
    }),
    unlistedFinding: () => {
      const item = { id: randomUUID(), outcome: oneOf('ordnance', 'removed'), ...position };
      return recordMissionItem(actor, missionId, item);
    },
    decideFinding: on(
      state.findings.filter((finding) => finding.state === 'queued'),
      (finding) => {
        const answered = finding.target_id ? { target_id: finding.target_id } : finding;
        const { version } = targetOfFinding(state, answered);
        const decision = oneOf('accept', 'accept', 'set-aside');
        return decideFinding(actor, finding.uuid, { decision, note, version });
      },
    ),

    addZone: () => createZone(actor, missionId, { geometry }),
    redrawZone: on(zones, (zone) => updateZone(actor, zoneId(zone), { geometry, note })),
    deleteZone: on(
      zones.filter((zone) => zone.scans.length === 0),
      (zone) => deleteZone(actor, zoneId(zone), { note }),
    ),
    scan: on(
      zones.filter((zone) => zone.scanned_share < 1),
      (zone) => scan(actor, zoneId(zone), (1 - zone.scanned_share) * oneOf(1, 1, 1, 0.5), 1 + pick),
    ),
    withdrawScan: on(
      zones.filter((zone) => zone.scans.length > 0),
      (zone) => withdrawScan(actor, zoneId(zone), formatId('scan', zone.scans[0].id), { note }),
    ),
    exclude: on(zones, (zone) =>
      addExclusion(actor, zoneId(zone), { geometry: rectangle(origin, ...EXCLUDED), reason: note }),
    ),
    withdrawExclusion: on(
      zones.filter((zone) => zone.exclusions.length > 0),
      (zone) =>
        withdrawExclusion(actor, zoneId(zone), formatId('exclusion', zone.exclusions[0].id), {}),
    ),
    signOff: on(unsigned, (zone) => signOffZone(actor, zoneId(zone), {})),
    withdrawSignOff: on(
      zones.filter((zone) => zone.signed_off_at),
      (zone) => withdrawSignOff(actor, zoneId(zone), { note }),
    ),
    advanceMission: () =>
      updateMission(actor, missionId, {
        status: mission.status === 'ACTIVE' ? 'COMPLETE' : 'ACTIVE',
      }),
  };
}

/** A kind that can seldom be done weighs more, so that it is taken when it can. */
export const weights = {
  ...{ fly: 4, flyWithoutResults: 2, sendResults: 6, sendTrack: 2, editFlight: 3 },
  ...{ withdrawFlight: 3, takeBackResults: 2, importBoxes: 3 },
  ...{ report: 2, import: 2, undoImport: 4, skipRow: 4, importSkippedRow: 6, waive: 6, move: 4 },
  ...{ review: 7, closeAll: 5, takeBackVerdict: 6, merge: 6, split: 5 },
  ...{ issueList: 1, finding: 6, unlistedFinding: 2, decideFinding: 12 },
  ...{ addZone: 1, redrawZone: 4, deleteZone: 1, scan: 3, withdrawScan: 1 },
  ...{ exclude: 2, withdrawExclusion: 8, signOff: 10, withdrawSignOff: 3, advanceMission: 3 },
};

const anyKind = fc.constantFrom(
  ...Object.entries(weights).flatMap(([kind, weight]) => Array(weight).fill(kind)),
);

const anyStep = fc.record(
  {
    /** The first of these that can be done is done. */
    kinds: fc.tuple(anyKind, anyKind, anyKind, anyKind),
    pick: fc.nat(11),
    variant: fc.nat(11),
    site: fc.constantFrom(...Object.keys(SITES)),
    spots: fc.uniqueArray(fc.nat(5), { maxLength: 3 }),
    sensor: fc.constantFrom('camera', 'camera', 'thermal', 'magnetometer'),
    track: fc.constantFrom(null, null, 'middle', ...Object.keys(TRACKS)),
    status: fc.constantFrom('DISMISSED', 'CONFIRMED', 'REMOVED', 'UNREVIEWED'),
    outcome: fc.constantFrom('ordnance', 'ordnance', 'removed', 'scrap', 'nothing', 'inaccessible'),
  },
  { noNullPrototype: true },
);

const step = (kind, given = {}) => ({
  ...{ kinds: [kind], pick: 0, variant: 0, site: 'both', spots: [], sensor: 'camera', track: null },
  status: 'DISMISSED',
  ...given,
});
const twoZones = [step('addZone'), step('addZone', { pick: 1, variant: 1 })];
const signScanned = [step('scan'), step('signOff')];
const seenTwice = (site, track = null) => [
  step('fly', { site, spots: [0] }),
  step('fly', { site, spots: [1], sensor: 'thermal', track }),
];

/** Chance alone would seldom get as far as a sign-off, so each sequence starts from one of these. */
export const openings = {
  scannedAndSigned: [...twoZones, ...signScanned, ...signScanned, step('advanceMission')],
  flownAndSigned: [
    ...twoZones,
    step('fly', { track: 'middle', site: 'clearOfZones', spots: [0] }),
    step('signOff'),
  ],
  dismissedAndSigned: [...twoZones, ...seenTwice('both'), step('closeAll'), ...signScanned],
  dismissedAtTheEdge: [
    step('addZone', { pick: 1 }),
    step('fly', { site: 'westEdge', spots: [0, 2] }),
    step('closeAll'),
    ...signScanned,
  ],
  completed: [
    step('addZone'),
    step('advanceMission'),
    step('fly', { track: 'middle', spots: [0, 1] }),
    step('closeAll'),
    step('signOff'),
    step('advanceMission'),
  ],
  fused: [step('addZone'), ...seenTwice('both', 'south'), step('fly', { spots: [0, 3] })],
  rowImportedLater: [
    step('addZone'),
    step('fly', { track: 'middle' }),
    step('skipRow'),
    step('importSkippedRow', { site: 'clearOfZones' }),
    step('signOff'),
  ],
  awaitingResults: [...twoZones, step('flyWithoutResults', { track: 'middle' })],
  rowSkipped: [step('addZone'), step('fly', { track: 'middle' }), step('skipRow')],
  digging: [
    step('addZone', { pick: 1 }),
    step('scan'),
    ...seenTwice('first', 'south'),
    step('finding', { outcome: 'ordnance' }),
    step('finding', { outcome: 'scrap' }),
  ],
};

export const anySequence = fc.tuple(
  fc.constantFrom(...Object.keys(openings)),
  fc.array(anyStep, { minLength: 6, maxLength: 10 }),
);
