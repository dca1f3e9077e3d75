// What the use cases must answer, given the stored records.
import { expect } from '@jest/globals';
import { formatId } from '@/lib/records/ids';
import { listDetections } from '@/lib/survey/features/detections/read';
import { listMissions } from '@/lib/survey/features/missions/read';
import { getTarget, listTargets } from '@/lib/survey/features/targets/read';
import { listZones } from '@/lib/survey/features/zones/read';
import { getSummary } from '@/lib/survey/views/summary';
import { countsOf } from './invariants';
import { detectionsOf, isOpen, ofMission } from './state';
import { blockersOf, sum } from './zones';

const closeTo = (value) => (Number.isFinite(value) ? expect.closeTo(value, 6) : null);

// The stored shares have been checked after every step.
const shareOf = (zone) =>
  zone.measured_share ?? Math.min(zone.scanned_share, 1 - zone.excluded_m2 / zone.area_m2);

const progressOf = (zones) =>
  closeTo(sum(zones, (zone) => zone.area_m2 * shareOf(zone)) / sum(zones, (zone) => zone.area_m2));

function accuracyOf(items) {
  const { confirmed, removed, dismissed } = countsOf(items);
  const reviewed = confirmed + removed + dismissed;
  return {
    detectionAccuracy: reviewed ? { reviewed, value: closeTo(1 - dismissed / reviewed) } : null,
    falsePositives: closeTo(dismissed / reviewed),
  };
}

function coverageRateOf(zones, flights) {
  const isTimed = (id) => flights.some((flight) => flight.id === id && flight.seconds !== null);
  const measured = zones.filter(
    (zone) => zone.measured_share !== null && zone.flight_ids.every(isTimed),
  );
  const scans = zones.flatMap((zone) => (zone.measured_share === null ? zone.scans : []));
  const flownIds = new Set(measured.flatMap((zone) => zone.flight_ids));
  const flown = flights.filter(({ id }) => flownIds.has(id));
  const areaM2 =
    sum(measured, (zone) => zone.area_m2 * zone.measured_share) +
    sum(scans, (scan) => scan.area_m2);
  return closeTo(areaM2 / 1e6 / (sum([...flown, ...scans], ({ seconds }) => seconds) / 3600));
}

/** One mission's records, with what its figures need to know of its neighbour's. */
export function recordsOf(state, id: number) {
  return {
    detections: ofMission(state.detections, id),
    flights: ofMission(state.flights, id),
    targets: ofMission(state.targets, id).map((target) => ({
      ...target,
      wasMissed: detectionsOf(state, target).some(({ standing }) => standing === 'missed'),
    })),
    zones: ofMission(state.zones, id).map((zone) => ({
      ...zone,
      isSettled:
        zone.excluded_m2 === 0 && blockersOf(state, zone).every((b) => b === 'a search circle'),
    })),
  };
}

function summaryOf({ detections, targets, zones, flights }) {
  const { confirmed, unreviewed } = countsOf(detections);
  const quiet = zones.length > 0 && zones.every((zone) => zone.isSettled) ? 'LOW' : 'UNKNOWN';
  // What only a team found says nothing of the survey's accuracy.
  const surveyed = targets.filter((target) => !target.wasMissed);
  return {
    activeDetections: confirmed + unreviewed,
    threatLevel: confirmed ? 'HIGH' : unreviewed ? 'MEDIUM' : quiet,
    ...accuracyOf(surveyed),
    progress: progressOf(zones),
    coverageRateKm2PerHour: coverageRateOf(zones, flights),
    targets: {
      open: targets.filter(isOpen).length,
      counts: countsOf(targets),
      ...accuracyOf(surveyed),
      bySensor: ['camera', 'thermal', 'magnetometer'].flatMap((sensor) => {
        const saw = ({ sensors }) => sensors.includes(sensor);
        return targets.some(saw) ? [{ sensor, counts: countsOf(surveyed.filter(saw)) }] : [];
      }),
    },
  };
}

export async function checkMissionFigures(actor, state, id: number) {
  const mission = formatId('mission', id);
  const records = recordsOf(state, id);
  expect(await getSummary(actor, { mission })).toMatchObject(summaryOf(records));
  expect(await listZones(actor, mission)).toMatchObject(
    records.zones.map((zone) => ({
      status: zone.open_count > 0 ? 'THREAT' : zone.signed_off_at ? 'CLEAR' : 'SCANNING',
      scannedShare: closeTo(shareOf(zone)),
    })),
  );
  if (records.detections.length === 0) return;

  const stored = records.detections
    .map((row) => [formatId('detection', row.id), formatId('target', row.target_id), row.status])
    .sort();
  const listed = (await listDetections(actor, mission)).items;
  expect(listed.map((each) => [each.id, each.targetId, each.status]).sort()).toEqual(stored);
  const { items } = await listTargets(actor, mission);
  const held = items.flatMap((target) =>
    target.detections.map((each) => [each.id, target.id, each.status]),
  );
  expect(held.sort()).toEqual(stored);
  for (const { priority, reasons } of items) expect(priority).toBe(sum(reasons, (r) => r.points));
  for (const target of records.targets.filter((each) => each.merged_ids.length > 0)) {
    const shown = await getTarget(actor, formatId('target', target.merged_ids[0]));
    expect(shown.id).toBe(formatId('target', target.id));
  }
}

/** `missions` maps the id of every mission in the database to its `recordsOf`. */
export async function checkOverallFigures(actor, missions) {
  const all = (name) => [...missions.values()].flatMap((records) => records[name]);
  const names = ['detections', 'targets', 'zones', 'flights'];
  expect(await getSummary(actor)).toMatchObject(
    summaryOf(Object.fromEntries(names.map((name) => [name, all(name)]))),
  );
  expect((await listMissions(actor)).reverse()).toMatchObject(
    Array.from(missions, ([id, { detections, targets, zones }]) => ({
      id: formatId('mission', id),
      counts: countsOf(detections),
      threats: detections.filter(isOpen).length,
      targetCounts: countsOf(targets),
      openTargets: targets.filter(isOpen).length,
      progress: progressOf(zones),
    })),
  );
}
